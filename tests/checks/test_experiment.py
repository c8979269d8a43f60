"""The tabletop experiment: its graders, its checks on readings, and the simulation of its errors."""

import numpy as np
import pytest

from benchmarks.experiment import simulated_readings, turn_of
from grasp_edu.checks import experiment
from grasp_edu.checks.teacher import teacher_module
from grasp_edu.feedback import NotYet
from grasp_edu.friction import Ellipsoid
from tests.checks.marking import mark, master_source

WRONG = [
    ("q2", ("np.radians(tilts)", "tilts"), "degrees are treated as radians"),
    ("q2", ("np.tan", "np.sin"), "the sine is used instead of the tangent"),
    ("q2", ("ddof=1", ""), "the variance is divided by n"),
    ("q2", (" / np.sqrt(len(values))", ""), "is used instead of the standard error"),
    ("q3", (" - 0.5  #", "  #"), "from a corner"),
    ("q3", "def mean_radius(w, d): return np.sqrt((w * w + d * d) / 12)", "root mean square"),
    ("q3", "def mean_radius(w, d): return np.hypot(w, d) / 3", "treated as a disc"),
    (
        "q3",
        "def mean_radius(w, d): return friction.Patch.uniform(shapes.rectangle(w, d), 1, 1).mean_radius",
        "the library did the work",
    ),
    ("q4", ("offset * np.cos(angle) + depth / 2 * np.sin(angle)", "offset"), "taken as constant"),
    ("q4", ("+ depth / 2 * np.sin", "- depth / 2 * np.sin"), "turns the wrong way"),
    ("q4", ("depth / 2", "depth"), "the whole depth"),
    ("q4", ("np.degrees(angle)", "angle"), "in radians"),
    ("q5", (" + 0.5**2", ""), "instrument's error is missing"),
    ("q5", ("len(turns)", "3"), "three repeats"),
    ("q5", ("np.unique(pushes[:, 0])", "dict.fromkeys(pushes[:, 0])"), "not sorted"),
]
RIGHT = {
    "q2": """import math, statistics
def friction_from(tilts):
    values = [math.tan(math.radians(tilt)) for tilt in tilts]
    return [statistics.mean(values), statistics.stdev(values) / len(values) ** 0.5]""",
    "q3": """from scipy.integrate import dblquad
def mean_radius(width, depth):
    return 4 * dblquad(np.hypot, 0, width / 2, 0, depth / 2, epsrel=1e-4)[0] / (width * depth)""",
    "q4": """def predicted_turn(offset, depth, radius, distance):
    r = start = complex(offset, -depth / 2)
    for _ in range(300):
        r *= np.exp(1j * r.real / (radius**2 + abs(r) ** 2) * distance / 300)
    return np.angle(r / start, deg=True)""",
    "q5": """def summarise(pushes):
    groups = {x: [turn for offset, turn in pushes if offset == x] for x in sorted(set(pushes[:, 0]))}
    return [[x, np.mean(t), np.hypot(np.std(t) / (len(t) - 1) ** 0.5, 0.5)] for x, t in groups.items()]""",
}


@pytest.mark.parametrize(("question", "source", "words"), WRONG)
def test_a_wrong_answer_loses_points_and_is_diagnosed(question, source, words):
    if isinstance(source, tuple):
        assert source[0] in master_source("experiment", question)
        source = master_source("experiment", question).replace(*source)
    share, complaint = mark("experiment", question, source)
    assert share < 1
    assert words in complaint


@pytest.mark.parametrize("question", RIGHT)
def test_another_right_answer_earns_everything(question):
    assert mark("experiment", question, RIGHT[question]) == (1, None)


OFFSETS = np.repeat([-90, -45, 0, 45, 90], 3)
TURNS = np.array([-23, -21.5, -24, -17, -18, -16, 0, 1, -0.5, 18, 17, 19, 22, 24, 23])


def readings(offsets=OFFSETS, turns=TURNS, **changes):
    pushes = list(zip(offsets, turns, strict=True))
    return {
        "width": 230,
        "depth": 150,
        "distance": 80,
        "tilts": [21, 19, 22, 20, 20],
        "pushes": pushes,
    } | changes


def with_one(values, index, value):
    return np.where(np.arange(len(values)) == index, value, values)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "Return a dictionary"),
        ({"width": 230}, 'no "depth"'),
        (readings(width=23), "write 230"),
        (readings(depth=0.15), "0.15 metres, write 150"),
        (readings(distance=8), "write 80"),
        (readings(distance=-80), "an impossible reading"),
        (readings(width="230 mm"), "real numbers"),
        (readings(tilts=[21, 19, ...]), "real numbers"),
        (readings(tilts=[21, 19, 22]), "at least 5 times"),
        (readings(tilts=[21, 19, 0.37, 20, 20]), "may be in radians"),
        (readings(tilts=[21, 19, 110, 20, 20]), "between 0° and 90°"),
        (readings(pushes=[]), "rows of"),
        (readings(OFFSETS / 10), "looks like centimetres or metres"),
        (readings(OFFSETS / 1000), "looks like centimetres or metres"),
        (readings(np.where(OFFSETS == 90, 9, OFFSETS)), "both are in millimetres"),
        (readings(with_one(OFFSETS, 0, -9)), "both are in millimetres"),
        (readings(OFFSETS + 115), "the edge ends 115 mm"),
        (readings(np.repeat([0, 20, 40, 60, 80], 3)), "both sides"),
        (readings(OFFSETS[:12], TURNS[:12]), "5 offsets or more"),
        (readings(OFFSETS[1:], TURNS[1:]), "At the offset -90 you have 2"),
        (readings(turns=TURNS % 360), "clockwise turn as a negative"),
        (readings(turns=np.radians(TURNS).round(2)), "looks like radians"),
        (readings(turns=with_one(TURNS, 13, 0.42)), "one turn is 0.42"),
    ],
)
def test_readings_that_cannot_be_right_are_explained(answer, words):
    with pytest.raises(NotYet) as failure:
        experiment.q1.check(lambda: answer)
    assert words in str(failure.value).replace("−", "-")


@pytest.mark.parametrize(
    "turns",
    [
        -TURNS,
        0 * TURNS,
        3 * TURNS,
        TURNS / 5,
        with_one(TURNS, 13, 0),
        with_one(TURNS, 7, 0.2491),
        TURNS[::-1] + 9,
    ],
)
def test_readings_that_disagree_with_the_theory_pass(turns, capsys):
    experiment.q1.check(lambda: readings(turns=turns))
    assert capsys.readouterr().out == "Correct.\n"


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (np.zeros((5, 4)), 'the keys "friction" and "table"'),
        ({"friction": (0.3, 0.1), "table": np.zeros((5, 3))}, "rows of four numbers"),
        ({"friction": (0.3, 0.1), "table": np.zeros((5, 4))}, "your offsets in rising order"),
    ],
)
def test_an_analysis_of_the_wrong_form_is_explained(result, words):
    with pytest.raises(NotYet, match=words):
        experiment.check_analysis(lambda _: result, readings)


def test_the_analysis_asks_for_good_readings_first():
    with pytest.raises(NotYet, match="question 1 pass first"):
        experiment.check_analysis(lambda _: None, lambda: readings(width=23))


def test_the_teachers_prediction_is_what_the_library_pushes_out():
    pushed = turn_of(Ellipsoid(1, 77), np.array([-50.0, -80.0]), heading=0, distance=80)
    assert teacher_module("experiment/turn").expected(-50, 160, 77, 80) == pytest.approx(pushed, rel=1e-3)


def test_simulated_students_pass_the_check_and_see_an_effect_far_above_their_errors():
    rng = np.random.default_rng(1)
    for _ in range(3):
        simulated = simulated_readings(rng)
        experiment.q1.check(simulated.copy)
        offsets, turns, bars, _ = teacher_module("experiment/own_numbers").table_of(simulated).T
        assert (np.sign(offsets) * turns > 5 * bars)[offsets != 0].all()
