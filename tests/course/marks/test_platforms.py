"""The sheets that a teacher downloads, as spreadsheet programs resave them."""

import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grasp_edu.course.marks.rosters import read_roster
from grasp_edu.course.marks.tables import read_number, table_bytes
from tests.course.marks.quizzes import Course, work

JOSE = {"canvas": "nunez_12_900_hw1.ipynb", "moodle": "José Núñez_12_assignsubmission_file/hw1.ipynb"}
CANVAS = [
    [
        "Student",
        "ID",
        "SIS Login ID",
        "Section",
        "Homework 10 (7)",
        "Homework 1: Contacts (5)",
        "Final Score",
    ],
    ["", "", "", "", "Manual Posting", "Manual Posting", ""],
    ["Points Possible", "", "", "", "100.00", "20.00", "(read only)"],
    ["Núñez, José", "12", "jn", "A", "55", "", "55"],
    ["Away, Al", "13", "aa", "A", "60", "9", "60"],
]
MOODLE = [
    ["ID", "Vollständiger Name", "Status", "Gruppe", "Bewertung", "Bestwertung", "Zuletzt geändert"],
    ["Teilnehmer/in12", "Núñez, José", "abgegeben", "1", "", "20,00", "-"],
    ["Teilnehmer/in13", "Away, Al", "keine Abgabe", "1", "9,00", "20,00", "-"],
]


@pytest.fixture
def fill(tmp_path, no_running):
    """Grade a file that earns 87.5, and return the file to upload, or else the refusal."""

    def fill(platform, table, *options, files=None, delimiter=",", encoding="utf-8", above="", status=0):
        course, text = Course(Path(tempfile.mkdtemp(dir=tmp_path)), names=["hw1"]), io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(table)
        course.put("sheet.csv", (above + text.getvalue() + "\r\n").encode(encoding))
        course.put("in.zip", files if isinstance(files, dict) else {files or JOSE[platform]: work(87.5)})
        said = course.run("grade", "hw1", "in.zip", f"--{platform}", "sheet.csv", *options, status=status)
        if status:
            return said
        filled = (course.folder / f"grades/hw1/{platform}.csv").read_bytes()
        return list(csv.reader(io.StringIO(filled.decode("utf-8-sig"))))

    return fill


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", ["", "sep=;\r\n", "Marks\r\n\r\n"])
def test_a_resaved_sheet_reads_like_a_clean_one(tmp_path, delimiter, encoding, above):
    for table in (CANVAS, MOODLE):
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(table)
        (tmp_path / "resaved").write_bytes((above + text.getvalue() + "\r\n").encode(encoding))
        (tmp_path / "clean").write_bytes(table_bytes(table))
        assert read_roster(tmp_path / "resaved", None, "hw1") == read_roster(tmp_path / "clean", None, "hw1")


def test_a_sheet_is_filled_and_scaled(fill):
    form = {"delimiter": ";", "encoding": "cp1252", "above": "Marks\r\n"}
    assert fill("canvas", CANVAS, **form) == [
        ["Student", "ID", "SIS Login ID", "Section", "Homework 1: Contacts (5)"],
        ["Points Possible", "", "", "", "20"],
        ["Núñez, José", "12", "jn", "A", "17.5"],
    ]
    expected = [MOODLE[0], [*MOODLE[1][:4], "17.5", *MOODLE[1][5:]], MOODLE[2]]
    assert fill("moodle", MOODLE, **form) == expected


def test_canvas_may_split_the_names(fill):
    names = [["LastName", "FirstName"], ["", ""], ["Points Possible", ""], ["Núñez", "José"], ["Away", "Al"]]
    split = [name + row[1:] for name, row in zip(names, CANVAS, strict=True)]
    whole = fill("canvas", CANVAS)
    assert fill("canvas", split) == whole


def test_work_that_was_not_graded_leaves_the_teachers_mark_alone(fill):
    canvas = {JOSE["canvas"]: work(0), "away_13_901_hw1.pdf": "%PDF"}
    moodle = {JOSE["moodle"]: work(0), "Al Away_13_assignsubmission_file/hw1.pdf": "%PDF"}
    assert fill("canvas", CANVAS, files=canvas)[2:] == [["Núñez, José", "12", "jn", "A", "0"]]
    assert [row[4] for row in fill("moodle", MOODLE, files=moodle)[1:]] == ["0", "9,00"]


@pytest.mark.parametrize("mark", ["EX", "ex"])
def test_an_excused_student_stays_excused(fill, mark):
    table = [*CANVAS[:3], [*CANVAS[3][:5], mark, "55"], CANVAS[4]]
    assert fill("canvas", table)[2:] == []


TEAMS = [
    ["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade", "Feedback comments"],
    ["Participant 12", "Twelve", "Submitted", "Team B", "", "100", "- see me"],
    ["Participant 13", "=Thirteen", "Submitted", "Team A/1", "", "100", "+1 for style"],
    ["Participant 14", "Fourteen", "Submitted", "Team A/1", "", "100", ""],
]


@pytest.mark.parametrize(
    "header", [TEAMS[0], ["ID", "Name", "Status", "Gruppe", "Note", "Bestwert", "Kommentar"]]
)
def test_a_groups_mark_goes_to_its_members_and_comments_stay_as_typed(fill, header):
    filled = fill("moodle", [header, *TEAMS[1:]], files="Team A1_12_assignsubmission_file/a.ipynb")
    assert [(row[1], row[4], row[6]) for row in filled[1:]] == [
        ("Twelve", "", "- see me"),
        ("'=Thirteen", "87.5", "+1 for style"),
        ("Fourteen", "87.5", ""),
    ]


def test_an_older_moodle_gives_each_member_a_folder(fill):
    filled = fill("moodle", TEAMS, files="Team B-Twelve_12_assignsubmission_file/a.ipynb")
    assert [row[4] for row in filled[1:]] == ["87.5", "", ""]


def test_a_group_that_the_sheet_lacks_is_not_taken_for_a_participant(fill):
    assert "None of these" in fill("moodle", TEAMS, files="Team C_12_assignsubmission_file/a.ipynb", status=2)


def test_the_column_and_the_encoding_can_be_named(fill):
    assert fill("canvas", CANVAS, "--column", "homework 10")[2][-1] == "87.5"
    russian = [["Идентификатор", "Имя", "Оценка", "Максимум"], ["Участник 12", "Иван", "", "100"]]
    filled = fill("moodle", russian, "--encoding", "cp1251", encoding="cp1251")
    assert filled[1] == ["Участник 12", "Иван", "87.5", "100"]


def test_a_maximum_with_an_exponent_still_scales_the_marks(fill):
    table = [[cell.replace("20.00", "2.00E+01") for cell in row] for row in CANVAS]
    assert fill("canvas", table)[2][-1] == "17.5"


def test_a_student_from_a_plain_folder_is_found_by_login(fill):
    assert fill("canvas", CANVAS, files="JN.ipynb")[2][1] == "12"


@pytest.mark.parametrize(
    ("platform", "table", "file", "words"),
    [
        ("canvas", MOODLE, JOSE["canvas"], "no Student and ID"),
        ("moodle", CANVAS, JOSE["moodle"], "no identifiers"),
        ("canvas", CANVAS, "Zed_12_assignsubmission_file/a.ipynb", "None of these students"),
        ("canvas", CANVAS, "Zed.ipynb", "None of these students"),
        ("canvas", [row[:5] for row in CANVAS], JOSE["canvas"], "--column one of: 'Homework 10"),
        ("canvas", [[c.replace("20.00", "n/a") for c in row] for row in CANVAS], JOSE["canvas"], "'n/a'"),
        ("moodle", [], JOSE["moodle"], "is empty"),
    ],
)
def test_the_wrong_sheet_is_refused(fill, platform, table, file, words):
    assert words in fill(platform, table, files=file, status=2)


@given(st.text("=+-@ \t\r\n,\"'é1A(", max_size=8))
def test_text_survives_and_never_becomes_a_formula(text):
    ((_, cell),) = csv.reader(io.StringIO(table_bytes([["x", text]]).decode(), newline=""))
    assert cell in (text, f"'{text}")
    assert cell.strip()[:1] not in tuple("=+-@") or cell.strip() == "-" or read_number(cell) is not None
