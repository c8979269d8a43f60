from tests.course.grading.classroom import command, tiny, write_files

OUTLINE = """time_zone = "Europe/Berlin"
[assignment.sums]
due = {year}-02-05T16:00:00Z
[late]
percent_a_day = 10
"""


def test_progress_and_check_show_the_due_date_and_the_late_rule(tmp_path):
    posted = {"posted/exercises/sums/sums.ipynb": tiny(), "posted/exercises/sums/given.py": "TWO = 2"}
    write_files(tmp_path, posted | {"posted/course.toml": OUTLINE.format(year=2999)})
    command(tmp_path, "lab", "--from", "posted", "--copy-only")
    for words in (["progress"], ["check", "sums"]):
        said = command(tmp_path, *words).said
        assert "is due on Tuesday 5 February 2999, 17:00 CET" in said and "loses 10% of its score" in said
    write_files(tmp_path, {"posted/course.toml": OUTLINE.format(year=2021)})
    assert "was due on Friday 5 February 2021, 17:00 CET" in command(tmp_path, "progress").said
