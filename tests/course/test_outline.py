import pytest

from grasp_edu import GraspError
from grasp_edu.course.outline import Unit, read_outline
from tests.cases import ROOT

UNITS = """
[[unit]]
lessons = ["02_b", "01_a"]
assignments = ["hw1", "own1"]
[[unit]]
lessons = ["03_c"]
assignments = ["hw2"]
"""
BERLIN = 'time_zone = "Europe/Berlin"\n'


@pytest.fixture
def read(tmp_path):
    names = [f"lessons/{name}" for name in ("01_a", "02_b", "03_c", "reference/glossary")]
    for name in names + [f"solutions/{name}/{name}" for name in ("hw1", "hw2", "own1", "quiz")]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.ipynb").touch()

    def read(text, encoding="utf-8"):
        if text is not None:
            (tmp_path / "course.toml").write_text(text, encoding=encoding)
        return read_outline(tmp_path)

    return read


def test_the_course_lists_all_that_it_holds():
    assert read_outline(ROOT).unlisted == Unit()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_file_gives_the_order_and_the_unlisted_come_last(read, encoding):
    outline = read(UNITS, encoding)
    assert outline.lessons == ["02_b", "01_a", "03_c"]
    assert outline.assignments == ["hw1", "own1", "hw2", "quiz"]


def test_through_takes_an_assignments_whole_unit_or_stops_at_a_lesson(read):
    outline = read(UNITS)
    assert outline.through("hw1") == outline.through("own1")
    assert outline.through("hw1").assignments == ["hw1", "own1"]
    assert (outline.through("02").lessons, outline.through("02_b").assignments) == (["02_b"], [])
    for name, words in [("quiz", "does not say where quiz comes"), ("HW2", "Did you mean hw2")]:
        with pytest.raises(GraspError, match=words):
            outline.through(name)


def test_a_clone_needs_no_file(read):
    assert read(None).assignments == ["hw1", "hw2", "own1", "quiz"]


def test_due_dates_have_a_zone(read):
    terms = "[assignment]\nhw1 = {due = 2027-07-01 17:00:00, weight = 2}\nhw2.due = 2027-02-01T09:00:00Z"
    outline = read(BERLIN + UNITS + terms)
    assert [when.isoformat() for when in outline.due.values()] == [
        "2027-07-01T17:00:00+02:00",
        "2027-02-01T09:00:00+00:00",
    ]
    assert (outline.weights, list(outline.through("hw1").due)) == ({"hw1": 2.0}, ["hw1"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (UNITS.replace("lessons", "lesons"), "unknown key lesons. Did you mean lessons"),
        (UNITS.replace("03_c", "03_cc"), "unit 2 lists 03_cc.*Did you mean 03_c"),
        (UNITS.replace("hw2", "hw1"), "hw1 is listed twice"),
        (UNITS.replace('["hw2"]', '"hw2"'), "must be a list"),
        (UNITS.replace('"hw2"', "hw2"), "not valid TOML.*line 7"),
        ("[unit]", "double brackets"),
        (UNITS + BERLIN, "Move it to the top"),
        ('time_zone = "Berlin"', "not a known time zone"),
        ("assignment.hw9.weight = 1", "unknown key hw9"),
        ("assignment.hw1 = 1", "must be a table"),
        ("assignment.hw1.weight = nan", "must be a number"),
        ("assignment.hw1.due = 2027-02-05", "a date and a time"),
        ("assignment.hw1.due = 2027-02-05 17:00:00", "no time zone"),
        (BERLIN + "assignment.hw1.due = 2027-03-28 02:30:00", "clocks change"),
    ],
)
def test_a_fault_is_named(read, text, words):
    with pytest.raises(GraspError, match=f"course.toml.*{words}"):
        read(text)


def test_an_outline_reads_back_as_it_was_written(read):
    terms = "[assignment.hw1]\ndue = 2027-07-01 17:00:00\nweight = 2\n[late]\npercent_a_day = 10"
    outline = read(BERLIN + UNITS + terms)
    assert read(outline.as_toml()) == outline


def test_another_encoding_is_named(read):
    with pytest.raises(GraspError, match="not UTF-8"):
        read(UNITS, "utf-16")
