"""Who is in the class, and whose each mark is."""

import pytest

from tests.course.marks.quizzes import Course, canvas_export, csv_text, work, worksheet

pytestmark = pytest.mark.usefixtures("no_running")
ADA, BO, CY = ("Lovelace, Ada", 11, "al1"), ("Bee, Bo", 12, "bb2"), ("Dee, Cy", 13, "cd3")


def test_a_student_on_any_roster_who_hands_in_nothing_is_missing_everywhere(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("q.zip", {"lovelaceada_11_900_quiz.ipynb": work(90)}))
    course.put("t.zip", {"lovelaceada_11_901_test.ipynb": work(70)})
    course.run("grade", "test", "t.zip", "--canvas", course.put("export.csv", canvas_export(ADA, BO)))
    course.run(
        "enrol", course.put("roster.csv", "Name,Email\nCy Dee,cd3@example.edu\nBo Bee,BB2@example.edu")
    )
    missing = {"bb2": ("0", "missing"), "cd3@example.edu": ("0", "missing")}
    assert course.marks("quiz") == missing | {"lovelaceada_11": ("90", "graded")}
    assert course.totals("login", "test", "total %", "status") == {
        "bb2": ("bb2", "missing", "0", "complete"),
        "cd3@example.edu": ("cd3@example.edu", "missing", "0", "complete"),
        "lovelaceada_11": ("al1", "70", "80", "complete"),
    }
    assert course.uploaded("test") == {"11": "70"}


@pytest.mark.parametrize(
    "later",
    [
        "AL1/test.ipynb",
        "al1@example.edu.ipynb",
        "al1_test.ipynb",
        "Ada Lovelace.ipynb",
        "11.ipynb",
        "lovelaceada_11.ipynb",
        "kingada_11_950_test.ipynb",
        "Adá Lovelace_77_assignsubmission_file/test.ipynb",
    ],
)
def test_one_student_stays_one_across_platforms_and_spellings(tmp_path, later):
    course = Course(tmp_path)
    course.put("q.zip", {"lovelaceada_11_900_quiz.ipynb": work(90)})
    course.run("grade", "quiz", "q.zip", "--canvas", course.put("export.csv", canvas_export(ADA, BO)))
    course.run("grade", "test", course.put("t.zip", {later: work(70)}))
    assert course.totals() == {"bb2": ("0", "complete"), "lovelaceada_11": ("80", "complete")}


def test_logins_that_only_look_alike_are_two_students(tmp_path):
    course = Course(tmp_path)
    logins = ["bo.b", "bob", "ada@one.edu", "ada@two.edu", "s12", "s21"]
    for name in ("quiz", "test"):
        files = {f"{login}/{name}.ipynb": work(10 * place) for place, login in enumerate(logins)}
        course.run("grade", name, course.put(f"{name}.zip", files))
    assert course.totals() == {login: (str(10 * place), "complete") for place, login in enumerate(logins)}


def test_namesakes_are_flagged_until_a_worksheet_tells_them_apart(tmp_path):
    course = Course(tmp_path)
    quiz = {f"Al Kim_{number}_assignsubmission_file/q.ipynb": work(10 * number) for number in (1, 2)}
    sheet = worksheet((1, "Al Kim", "a@example.edu"), (2, "Al Kim", "b@example.edu"))
    course.run("grade", "quiz", course.put("q.zip", quiz), "--moodle", course.put("q.csv", sheet))
    course.run("grade", "test", course.put("t.zip", {"Al Kim_8_assignsubmission_file/t.ipynb": work(60)}))
    assert {status for _, status in course.totals().values()} == {"review"}
    sheet = worksheet((7, "Al Kim", "a@example.edu"), (8, "Al Kim", "b@example.edu"))
    course.run("grade", "test", "--moodle", course.put("t.csv", sheet))
    assert course.totals() == {"Al Kim_1": ("5", "complete"), "Al Kim_2": ("40", "complete")}


def test_a_name_on_no_roster_is_flagged_and_can_be_joined_dropped_and_restored(tmp_path):
    course = Course(tmp_path, names=["quiz"])
    course.run("enrol", course.put("roster.txt", "ada\nbob\n"))
    course.run("grade", "quiz", course.put("in", {"adda.ipynb": work(90)}))
    assert course.marks() == {"ada": ("0", "missing"), "adda": ("90", "review"), "bob": ("0", "missing")}
    course.run("enrol", "--same", "adda", "ada", "--drop", "bob")
    assert course.totals("login", "total %", "status") == {"adda": ("ada", "90", "complete")}
    assert [path.stem for path in (tmp_path / "grades/quiz/feedback").iterdir()] == ["adda"]
    course.run("enrol", "--undo", "bob")
    assert course.marks() == {"adda": ("90", "graded"), "bob": ("0", "missing")}


def test_a_canvas_group_is_flagged_then_takes_the_exports_mark_and_is_settled_by_its_list(tmp_path):
    course = Course(tmp_path, names=["quiz"])
    course.put("q.zip", {"team1_11_900_quiz.ipynb": work(90)})
    course.run(
        "grade", "quiz", "q.zip", "--canvas", course.put("a.csv", canvas_export(ADA, BO, CY, points=20))
    )
    assert course.marks() == {"bb2": ("0", "review"), "cd3": ("0", "review"), "team1_11": ("90", "graded")}

    export = canvas_export((*ADA, "18.00"), (*BO, "18.00"), CY, points=20)
    course.run("grade", "quiz", "--canvas", course.put("b.csv", export))
    assert (course.marks()["bb2"], course.totals()["bb2"]) == (("90", "review"), ("90", "review"))
    assert course.uploaded() == {"11": "18"}

    groups = [
        ["name", "canvas_user_id", "login_id", "group_name"],
        [*ADA, "Team 1"],
        [*BO, "Team 1"],
        [*CY, ""],
    ]
    course.run("grade", "quiz", "--groups", course.put("groups.csv", csv_text(groups)))
    assert course.marks() == {"al1": ("90", "graded"), "bb2": ("90", "graded"), "cd3": ("0", "missing")}
    # Canvas may name the group's next file after another member.
    course.run("grade", "quiz", course.put("late.zip", {"team1_12_950_quiz.ipynb": work(100)}))
    assert course.uploaded() == {"11": "20", "12": "20"}
    assert {status for _, status in course.totals().values()} == {"complete"}


def test_one_member_of_a_group_can_have_a_mark_that_the_others_do_not_see(tmp_path):
    course = Course(tmp_path, names=["quiz"])
    course.run("grade", "quiz", course.put("q.zip", {"Reds_3_assignsubmission_file/q.ipynb": work(90)}))
    course.run("mark", "quiz", "Reds", "85")
    header = "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n"
    sheet = header + "Participant 3,Al,al@example.edu,Reds,,100\nParticipant 4,Bo,bo@example.edu,Reds,,100"
    course.run("grade", "quiz", "--moodle", course.put("q.csv", sheet))
    course.run("mark", "quiz", "bo", "41")
    assert course.uploaded(platform="moodle") == {"Al": "85", "Bo": "41"}
    assert "41 out of 100" in course.page("bo@example.edu")
    assert not [mark for mark in ("41", "85") if mark in course.page("Reds_3")]


@pytest.mark.parametrize("member", ["al", "bo"])
def test_undoing_a_group_removes_the_decisions_that_only_some_members_have(tmp_path, member):
    course = Course(tmp_path, names=["quiz"])
    course.put("q.zip", {"Reds_3_assignsubmission_file/q.ipynb": work(90)})
    header = "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n"
    sheet = header + "Participant 3,Al,al@example.edu,Reds,,100\nParticipant 4,Bo,bo@example.edu,Reds,,100"
    course.run("grade", "quiz", "q.zip", "--moodle", course.put("q.csv", sheet))
    course.run("mark", "quiz", member, "41")
    assert "Removed the score 41" in course.run("mark", "quiz", "Reds", "--undo")
    assert course.uploaded(platform="moodle") == {"Al": "90", "Bo": "90"}
    assert "nothing to undo" in course.run("mark", "quiz", "Reds", "--undo", status=2)


def test_moodle_work_in_a_folder_named_like_another_assignment_is_not_missing(tmp_path):
    course = Course(tmp_path, names=["quiz", "project"])
    download = {
        "Al_3_assignsubmission_file/project/quiz.ipynb": work(90),
        "Bo_4_assignsubmission_file/quiz.ipynb": work(80),
    }
    course.run("grade", "quiz", course.put("q.zip", download))
    assert course.marks() == {"Al_3": ("90", "graded"), "Bo_4": ("80", "graded")}


def test_a_folder_named_like_another_assignment_is_graded_only_if_it_holds_this_one(tmp_path):
    course = Course(tmp_path, names=["quiz", "project"])
    download = {
        "al/project/Quiz (1).ipynb": work(90),
        "bo/project/quiz.ipynb": work(80),
        "bo/notes.pdf": "%PDF",
        "cy/project/project.ipynb": work(70),
        "di/project/quiz.ipynb": work(60),
        "di/project/timestamp.txt": "2026-06-05 16:30:00 UTC",
        "ed/project/quiz.ipynb": work(50),
        "ed/quiz/quiz.ipynb": work(40),
    }
    course.run("grade", "quiz", course.put("work", download))
    assert course.marks() == {
        "al": ("90", "graded"),
        "bo": ("80", "graded"),
        "cy": ("0", "missing"),
        "di": ("0", "missing"),
        "ed": ("40", "graded"),
    }


@pytest.mark.parametrize(
    ("on_canvas", "earned", "status"),
    [("0.00", 90, "review"), ("55", 90, "review"), ("0.00", 0, "graded"), ("", 90, "graded")],
)
def test_a_mark_that_would_replace_another_on_the_platform_is_flagged(tmp_path, on_canvas, earned, status):
    course = Course(tmp_path, names=["quiz"])
    course.put("q.zip", {"al_11_501_quiz.ipynb": work(earned)})
    course.put("q.csv", canvas_export(("Al", "11", "al1", on_canvas)))
    course.run("grade", "quiz", "q.zip", "--canvas", "q.csv")
    assert list(course.marks().values()) == [(str(earned), status)]
    if status == "review":
        course.run("mark", "quiz", "al1", "--accept")
        assert list(course.marks().values()) == [(str(earned), "graded")]
