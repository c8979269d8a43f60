import re

import numpy as np
import pytest

from grasp_edu import GraspError
from grasp_edu.checks import practice
from grasp_edu.checks.lessons import _judges
from tests.cases import ROOT

UNIT_ADVICE = re.compile(r"working needs|right in \w+|looks like \w+|1,000 times|in (degrees|radians)")
R_1U, R_12U, ROOT_8 = 100 / 2**0.5, 226.3 / 2**0.5, 8**0.5

# Every question, with what a student gets by each slip of units, and the words that must name it.
UNIT_SLIPS = {
    "00.1": [(0.02, "write 20"), (-0.005, "write −5")],
    "00.2": [],
    "01.1": [(28.7, "angle from the normal"), (np.tan(np.degrees(np.arctan(3.4 / 6.2))), "takes radians")],
    "01.2": [((2, -6, 60), "the point in millimetres")],
    "01.3": [((0, -30, 1), "lever arm in millimetres"), ((0, -0.03, 57.3), "turn in degrees")],
    "02.1": [((1, 0, -30), "lever arm in millimetres")],
    "02.2": [((0.01, 0, 0.01, 0), "lever arm in millimetres")],
    "02.3": [(170.1, "corner in millimetres")],
    "02.4": [((0.02, 0.0075, 0.02, 0.0075), "lever arm in millimetres")],
    "03.1": [],
    "03.2": [(500 * 13.81 / 1.2, "mass in grams"), (0.00575, "1,000 times too small")],
    "03.3": [(7.2 / 500 - 9.81, "mass in grams")],
    "04.1": [((0.4, -1, -440), "point in millimetres"), ((0.4, -1, -0.00044), "L in millimetres")],
    "04.2": [],
    "04.3": [],
    "05.1": [(36.9, "angle, in degrees"), (0.644, "angle, in radians"), (np.tan(36.87), "takes radians")],
    "05.2": [(0.927, "right in radians")],
    "05.3": [([(-30, 0), (30, 0)], "looks like millimetres")],
    "06.1": [((40, -10), "write 0.04"), ((-30, 20), "write −0.03"), ((10, 0), "write 0.01")],
    "06.2": [(-0.02, "write −20"), (0.015, "write 15")],
    "06.3": [],
    "07.1": [(np.hypot(3, 0.2 / 50) / 0.2, "L in millimetres")],
    "07.2": [],
    "07.3": [],
    "08.1": [((1, -4, 0, 80, 20, -30), "point in millimetres")],
    "08.2": [(3 + 0.03 / 4, "γ in millimetres"), (3 + 30 / 0.004, "lever arm in millimetres")],
    "08.3": [(np.pi / 8.11, "0.99 in degrees"), (1272, "angle in radians")],
    "09.1": [],
    "09.2": [],
    "09.3": [([(-40, -20), (40, -20)], "looks like millimetres")],
    "10.1": [],
    "10.2": [],
    "10.3": [([(-27, -30), (30, 27), (27, 30), (-30, -27)], "looks like millimetres")],
    "11.1": [(0.0228, "right in radians"), (0.0414, "gap in metres"), (41.4, "19.17 in metres")],
    "11.2": [(0.02, "right in metres"), (10 / np.sin(30), "in degrees")],
    "11.3": [(0.0436, "right in millimetres"), (4.36e-5, "right in metres"), (2500, "turn in degrees")],
    "12.1": [
        (0.0149, "right in metres"),
        (-40.2, "θ in degrees"),
        (29.87, "h in metres"),
        (-14970, "h in millimetres"),
    ],
    "12.2": [(0.01356, "right in metres"), (ROOT_8 * (2 + R_12U * np.sin(1)), "θ in degrees")],
    "12.3": [(0.01634, "right in radians"), (0.000936, "1,000 times too small")],
    "13.1": [
        (12 / ROOT_8 / (8 + R_1U * 3), "turn in degrees"),
        (0.000363, "h in metres"),
        (363, "h in millimetres"),
        (0.012 / ROOT_8 / (8 + R_1U / 1000 * np.radians(3)), "drift in millimetres"),
    ],
    "13.2": [(0.105, "right in metres"), (45.06, "speed in metres a second")],
    "13.3": [((10 / 66.575) ** 2 / 24, "the speed in milli"), ((10 / 10.057) ** 2 / 24, "body's speed")],
    "14.1": [(800 * 9.81 / 1.6, "mass in grams")],
    "14.2": [],
    "14.3": [(0.32 / 60, "60 mm in millimetres"), (320 / 0.06, "80 mm in millimetres")],
    "15.1": [((-340, -160), "the links in millimetres")],
    "15.2": [],
    "15.3": [(0.012, "the crank in millimetres")],
    "16.1": [(0.432, "right in radians")],
    "16.2": [(4032, "mass in grams")],
    "16.3": [(60, "γ in millimetres")],
    "17.1": [(354, "right in grams"), (2.16e-5, "in millimetres"), (549, "Cube the 0.0254")],
    "17.2": [(0.0212, "right in metres")],
    "17.3": [(0.024, "right in metres")],
    "18.1": [((100320, -74760), "the depth in metres")],
    "18.2": [(6.17, "takes radians"), (22685, "1,000 times too large")],
    "18.3": [],
    "19.1": [((-4.8, 0, 216), "lever arm in millimetres")],
    "19.2": [(21.2, "radius in millimetres")],
    "19.3": [(-0.16, "right in radians"), (-0.00917, "speed in metres a second")],
    "19.4": [(0.0775, "right in metres")],
}


@pytest.fixture
def reply(capsys):
    def ask(question, answer):
        practice(question, answer)
        return " ".join(capsys.readouterr().out.split())

    return ask


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("00.1", 0, "open"),
        ("00.2", 0.5, "marginal"),
        ("01.1", 1 / 7, "tilted"),
        ("01.2", (2, -6, -0.06), "sign"),
        ("01.3", (1, 0, 0), "does not turn"),
        ("02.1", (-1, 0, 0.03), "−90°"),
        ("02.3", -0.07, "subtract"),
        ("02.4", (10, 0, 10, 0), "not (0, 0, −0.2)"),
        ("02.4", (-10, 0, -10, 0), "is a pull"),
        ("02.4", (4, 3.5, 4, 3.5), "only 2 N of friction"),
        ("03.2", 11.5, "Two fingers share"),
        ("03.3", 11.79, "safety factor"),
        ("10.1", 7, "two degrees of freedom"),
        ("10.2", 222, "average number of tries"),
        ("10.3", [(0.01, -0.03), (0.03, 0.01), (-0.01, 0.03), (-0.03, -0.01)], "still move"),
        ("10.3", [(-0.01, -0.03), (0.03, 0.01), (0.01, 0.03), (-0.03, -0.01)], "margin of 0.213"),
        ("11.1", 0.0228, "radians"),
        ("11.2", 11.55, "half of that"),
        ("11.3", 87.3, "whole range"),
        ("12.1", 35, "not turned"),
        ("12.2", 4.79, "half-width"),
        ("12.3", 2.87, "a 1U"),
        ("12.3", 1.27, "a 12U"),
        ("12.3", 2.12, "direction with the larger limit"),
        ("13.1", 0.53, "leaves out the spin"),
        ("13.2", 15, "last moment"),
        ("13.3", 1302, "own 10 mm/s"),
        ("14.1", 2.62, "only by friction"),
        ("14.2", (10, 8), "outside the cone"),
        ("14.3", 8, "straight down"),
        ("15.1", (0.34, 0.16), "sign"),
        ("15.2", 17.1, "Check joint 1 too"),
        ("15.3", 24, "two jaws share it"),
        ("16.1", 36.9, "no friction"),
        ("16.2", 2.65, "2πf"),
        ("16.3", 0.02, "linear approximation"),
        ("17.1", 2.12, "a sixth"),
        ("17.2", 16.2, "inner corner"),
        ("17.3", 11.2, "one finger"),
        ("18.1", (165, 420), "column first"),
        ("18.2", 5.67, "depth squared"),
        ("18.3", 0.714, "accuracy"),
        ("19.1", (4.8, 0, -0.216), "sign is reversed"),
        ("19.2", 0.008, "linear approximation"),
        ("19.3", -18.3, "single point"),
        ("19.4", 76, "leaves out the 15 mm"),
    ],
)
def test_a_usual_slip_is_named(question, answer, words, reply):
    said = reply(question, answer)
    assert "Not yet: " in said
    assert words in said


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("01.1", 0.548),
        ("01.3", (7, 0.06, -2)),
        ("01.3", (0, -30, 1000)),
        ("02.2", (10, 0, 10, 0)),
        ("04.2", (2000, 2000, 3000, 3000)),
        ("06.1", (1, -1)),
        ("06.2", 0),
        ("06.2", -0.5),
        ("08.3", 23),
        ("18.2", 23),
    ],
)
def test_a_fair_answer_is_accepted(question, answer, reply):
    assert reply(question, answer).startswith("Correct")


@pytest.mark.parametrize("question", _judges())
def test_every_slip_of_units_is_named(question, reply):
    assert question in UNIT_SLIPS, "List the new question's slips of units, or [] if it can have none."
    for answer, words in UNIT_SLIPS[question]:
        said = reply(question, answer)
        assert "Not yet: " in said
        assert words in said


@pytest.mark.parametrize("question", [question for question, slips in UNIT_SLIPS.items() if not slips])
def test_units_are_never_blamed_where_there_are_none(question, reply):
    for right in (0.55, 7, 5, 2.4, -5, 1.5, 3600, 3, 153.7):
        for factor in (1000, 1 / 1000, 180 / np.pi, np.pi / 180):
            assert not UNIT_ADVICE.search(reply(question, right * factor))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("00.1", 0),
        ("00.1", 45),
        ("01.2", (2, -6, 75)),
        ("01.3", (0, 30, 1)),
        ("02.2", (0.01, 0, 0.02, 0)),
        ("03.2", 4000),
        ("05.3", [(-0.2, 0), (0.2, 0)]),
        ("06.1", (0, 0)),
        ("06.2", -20),
        ("08.3", 1000),
        ("11.2", 0.03),
        ("12.3", 0.03),
        ("13.2", 0.2),
    ],
)
def test_units_are_not_blamed_for_another_mistake(question, answer, reply):
    said = reply(question, answer)
    assert "Not yet: " in said
    assert not UNIT_ADVICE.search(said)


@pytest.mark.parametrize(
    ("question", "answer", "causes"),
    [
        ("07.1", 15, ["L in millimetres", "only for the force", "Divide the moment by L"]),
        ("08.2", 3, ["γ in millimetres", "stops the slide"]),
        ("13.1", 0.53, ["r in metres", "leaves out the spin"]),
    ],
)
def test_slips_that_give_the_same_number_are_all_offered(question, answer, causes, reply):
    said = reply(question, answer)
    assert "More than one common mistake" in said
    assert all(cause in said for cause in causes)


def test_every_judge_belongs_to_a_question_in_todays_lessons():
    lessons = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("lessons/*.ipynb"))
    assert set(re.findall(r'practice\(\\"([\d.]+)\\"', lessons)) == set(_judges())


@pytest.mark.parametrize("answer", [..., 3])
def test_a_question_that_is_gone_says_so_and_lets_run_all_go_on(answer, reply):
    assert "no practice question 03.9" in reply("03.9", answer)
    assert "start the course again" in reply("03.9", answer)


def test_a_mistyped_question_number_is_an_error():
    with pytest.raises(GraspError, match="question must be"):
        practice(3.1, 7)
