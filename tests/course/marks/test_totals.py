"""Two assignments, handed in on time, late, unreadable or not at all."""

import shutil
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grasp_edu import GraspError
from grasp_edu.cli import main
from grasp_edu.course.lateness import LateRule
from grasp_edu.course.outline import read_outline
from tests.course.grading.classroom import (
    answered,
    blank,
    grade,
    gradebook,
    new_course,
    read_csv,
    write_files,
)

EIGHT = answered(why="YOUR ANSWER HERE")  # with nothing for the teacher to mark
OUTLINE = """time_zone = "Europe/Berlin"

[assignment.sums]
due = 2026-02-05 17:00:00
weight = 3
extensions."CY" = 2026-02-08 17:00:00
extensions.gil = 2999-01-01 00:00:00
extensions.nobody = 2026-02-08 17:00:00

[assignment.more]
weight = 1

[late]
percent_a_day = 10
grace_minutes = 15
"""
HANDED_IN = {
    "ada": (EIGHT, "2026-02-05 16:14:59.5 UTC"),
    "bo": (EIGHT, "2026-02-06 16:00:01 UTC"),
    "cy": (EIGHT, "2026-02-08 15:00:00 UTC"),
    "di": (blank(), "2026-02-01 12:00:00 UTC"),
    "ed": (answered(), "2026-02-01 12:00:00 UTC"),
    "flo": ("{", "2026-02-01 12:00:00 UTC"),
}


def two_assignments(folder):
    shutil.copytree(new_course(folder) / "solutions/sums", folder / "solutions/more")
    return folder


def totals(course, monkeypatch):
    monkeypatch.chdir(course)
    assert main(["totals"]) == 0
    return read_csv(course / "grades/totals.csv")


def test_lateness_is_apart_from_the_score_and_missing_is_not_zero(tmp_path, monkeypatch, capsys):
    course = write_files(two_assignments(tmp_path), {"course.toml": OUTLINE})
    for student, (work, when) in HANDED_IN.items():
        write_files(course / "submitted" / student / "sums", {"sums.ipynb": work, "timestamp.txt": when})
    write_files(course, {f"second/{student}.ipynb": EIGHT for student in ("ada", "gil", "hal")})
    (course / "submitted/hal/more").mkdir(parents=True)
    grade(course, "submitted")
    grade(course, "second", assignment="more", out="more")
    columns = ["sums", "sums days late", "sums counted", "more", "total %", "status"]
    assert {row["student"]: [row[key] for key in columns] for row in totals(course, monkeypatch)} == {
        "ada": ["8", "0", "8", "8", "80", "complete"],
        "bo": ["8", "2", "6.4", "missing", "48", "complete"],
        "cy": ["8", "0", "8", "missing", "60", "complete"],
        "di": ["0", "0", "0", "missing", "0", "review"],
        "ed": ["not marked yet", "0", "", "missing", "0", "so far"],
        "flo": ["not graded", "0", "0", "missing", "0", "review"],
        "gil": ["not due yet", "", "", "8", "80", "so far"],
        "hal": ["missing", "", "0", "8", "20", "complete"],
    }
    assert "extension for sums, but fit no student or several: nobody" in capsys.readouterr().out
    with gradebook(course) as book:
        assert book.find_submission("sums", "bo").timestamp == datetime(2026, 2, 6, 16, 0, 1)


def test_a_moodle_student_has_one_row_though_their_number_changes_and_they_join_a_team(tmp_path, monkeypatch):
    header = "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n"
    files = {
        "one/Al Bee_11_assignsubmission_file/sums.ipynb": EIGHT,
        "two/Team_11_assignsubmission_file/sums.ipynb": EIGHT,
        "two.csv": header
        + "Participant 31,Al Bee,al@example.edu,Team,,10\nParticipant 32,Cy Dee,cy@example.edu,Team,,10",
    }
    course = write_files(two_assignments(tmp_path), files)
    grade(course, "one")
    grade(course, "two", "--moodle", "two.csv", assignment="more", out="more")
    rows = totals(course, monkeypatch)
    assert [(row["name"], row["sums"], row["more"]) for row in rows] == [
        ("Al Bee", "8", "8"),
        ("Cy Dee", "missing", "8"),
    ]


def test_totals_needs_a_gradebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(new_course(tmp_path))
    assert main(["totals"]) == 2
    assert "no gradebook yet" in capsys.readouterr().err
    assert not (tmp_path / "gradebook.db").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("percent_a_day = 10", 'percent_a_day = "10%"', "must be a number"),
        ("grace_minutes", "grace_minute", "Did you mean grace_minutes"),
        ("extensions.gil", "extensions.gil.b", "a quoted id"),
        ("due = 2026-02-05 17:00:00", "", "needs a due date"),
    ],
)
def test_a_bad_late_rule_is_refused(tmp_path, old, new, words):
    with pytest.raises(GraspError, match=words):
        read_outline(write_files(two_assignments(tmp_path), {"course.toml": OUTLINE.replace(old, new)}))


@given(st.integers(-3000, 20_000), st.integers(0, 3000), st.floats(0, 100))
def test_handing_in_later_never_counts_more_even_as_the_clocks_change(minutes, more, percent):
    rule, due = LateRule(percent, 15, 5), datetime(2027, 3, 27, 17, tzinfo=ZoneInfo("Europe/Berlin"))
    times = [due.astimezone(UTC) + timedelta(minutes=delay) for delay in (minutes, minutes + more)]
    days = [rule.days_late(time.astimezone(due.tzinfo), due) for time in times]
    assert days[0] == (0 if minutes <= 15 else -(-minutes // 1440))
    assert 0 <= rule.counted(80, days[1]) <= rule.counted(80, days[0]) <= 80
