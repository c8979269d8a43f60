"""The late rule, with each platform's way of saying when work came."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from grasp_edu import GraspError
from grasp_edu.course.marks.timing import read_time
from tests.course.marks.quizzes import DUE, LATE_RULE, Course, csv_text, work, worksheet

pytestmark = pytest.mark.usefixtures("no_running")
FOLDER = "Al_3_assignsubmission_file/q.ipynb"
AL = (3, "Al", "al@example.edu")


@pytest.mark.parametrize(
    "text",
    [
        "2026-06-05 16:30:00.000000 CEST",
        "2026-06-05 16:30:00 +0200",
        "2026-06-05T16:30+02:00",
        "2026-06-05 16:30:00 UTC+2",
        "2026-06-05 16:30:00 Europe/Paris",
        "2026-06-05 10:30:00 EDT",
        "2026-06-05 15:30:00 BST",
        "2026-06-05 11:30:00 -03",
        "2026-06-05 14:30:00\n",
    ],
)
def test_a_timestamp_gives_the_true_time(text):
    assert read_time(text, None) == datetime(2026, 6, 5, 14, 30, tzinfo=UTC)


def test_an_abbreviation_with_two_meanings_needs_the_courses_zone():
    with pytest.raises(GraspError, match="CST is ambiguous"):
        read_time("2026-01-05 10:00:00 CST", ZoneInfo("Europe/Berlin"))
    assert read_time("2026-01-05 10:00:00 CST", ZoneInfo("America/Chicago")).astimezone(UTC).hour == 16


def test_every_output_has_the_penalty_and_an_unknown_zone_is_flagged(tmp_path):
    course, files = Course(tmp_path, LATE_RULE, ["quiz"]), {}
    for student, stamp in [("al", "05 16:30:00 CEST"), ("bo", "06 17:30:00 CEST"), ("cy", "05 16:30:00 XYZ")]:
        files |= {f"{student}/quiz/q.ipynb": work(90), f"{student}/quiz/timestamp.txt": f"2026-06-{stamp}"}
    course.run("grade", "quiz", course.put("submitted", files))
    assert course.marks() == {"al": ("90", "graded"), "bo": ("72", "graded"), "cy": ("90", "review")}
    assert course.totals("quiz", "quiz days late", "quiz counted")["bo"] == ("90", "2", "72")
    page = " ".join(course.page("bo").split())
    assert "72 out of 100" in page and "due on Friday 5 June 2026, 17:00 CEST" in page
    assert "the late penalty is 18, so the score that counts is 72" in page


@pytest.mark.parametrize(("outline", "status"), [(LATE_RULE, "review"), (DUE, "graded")])
def test_canvas_lateness_is_flagged_if_it_matters_until_the_time_is_given(tmp_path, outline, status):
    course = Course(tmp_path, outline)
    course.run("grade", "quiz", course.put("q.zip", {"al_LATE_3_900_q.ipynb": work(90)}))
    assert (course.marks()["al_3"], "late" in course.rows()["al_3"]["note"]) == (("90", status), True)
    course.run("mark", "quiz", "al_3", "--handed-in", "2026-06-05 17:30")
    score = "81" if outline == LATE_RULE else "90"
    assert (course.marks()["al_3"], course.uploaded()) == ((score, "graded"), {"3": score})


@pytest.mark.parametrize(
    ("status", "when", "expected"),
    [
        ("Submitted for grading - 3 days 2 hours late", "Monday, 8 June 2026, 7:00 PM", ("60", "graded")),
        ("Submitted for grading - 3 days 2 hours late - Graded", "-", ("60", "graded")),
        ("Submitted for grading - 12 mins 3 secs late", "06/05/2026 17:12", ("90", "graded")),
        ("Submitted for grading", "Friday, 5 June 2026, 4:59 PM", ("100", "graded")),
        (
            "Zur Bewertung abgegeben - 3 Tage 2 Stunden später",
            "Montag, 8. Juni 2026, 19:00",
            ("60", "graded"),
        ),
        ("Remis pour évaluation - 2 heures en retard", "vendredi 5 juin 2026, 19:00", ("90", "graded")),
        ("Enviado - 2 horas después", "viernes, 5 de junio de 2026, 19:00", ("90", "graded")),
        ("Abgegeben - 3 Tage später", "-", ("100", "review")),
        ("Submitted for grading - 2 hours late", "Monday, 8 June 2026, 7:00 PM", ("60", "review")),
        (
            "Submitted - Extension granted until: 9 June 2026",
            "Monday, 8 June 2026, 7:00 PM",
            ("60", "review"),
        ),
    ],
)
def test_moodles_worksheet_gives_the_time_in_any_language(tmp_path, status, when, expected):
    course, sheet = Course(tmp_path, LATE_RULE), worksheet((*AL, status, when))
    if not status.startswith("Submitted"):
        header = ["ID", "Name", "E-Mail", "Stand", "Bewertung", "Bestwertung", "Abgabe", "Bewertet"]
        sheet = csv_text([header]) + sheet.partition("\n")[2]
    course.run(
        "grade", "quiz", course.put("q.zip", {FOLDER: work(100)}), "--moodle", course.put("q.csv", sheet)
    )
    assert course.marks() == {"Al_3": expected}
    assert expected[0] in course.table("quiz/moodle.csv")[0].values()
    assert status == "Submitted for grading" or "Moodle says" in course.rows()["Al_3"]["note"]


def test_a_worksheets_time_is_never_given_to_another_copy(tmp_path):
    course = Course(tmp_path, LATE_RULE)
    course.put("first.zip", {FOLDER: work(80)})
    course.put("a.csv", worksheet((*AL, "Submitted", "Friday, 5 June 2026, 4:00 PM")))
    course.run("grade", "quiz", "first.zip", "--moodle", "a.csv")
    course.run("grade", "quiz", course.put("late.zip", {FOLDER: work(100)}))
    assert course.marks()["Al_3"] == ("100", "review")
    course.put("b.csv", worksheet((*AL, "Submitted - 2 hours late", "Friday, 5 June 2026, 7:00 PM")))
    course.run("grade", "quiz", "--moodle", "b.csv")
    assert course.marks()["Al_3"] == ("90", "graded")
    course.put("c.csv", worksheet((*AL, "Submitted - 4 days late", "Tuesday, 9 June 2026, 5:00 PM")))
    course.run("grade", "quiz", "late.zip", "--moodle", "c.csv")
    assert course.marks()["Al_3"] == ("90", "review")
