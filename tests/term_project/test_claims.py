"""Right projects pass, whatever their route, and a wrong claim is told why."""

import contextlib
import dataclasses
import functools
import hashlib
import re
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grasp_edu as ge
from grasp_edu import shapes
from grasp_edu.checks import project
from grasp_edu.checks.project import sizes as hardware
from grasp_edu.checks.project import starting
from grasp_edu.checks.project.job import Job
from grasp_edu.checks.project.starting import generated_part
from grasp_edu.checks.project.tasks import size_of
from grasp_edu.checks.project.verdicts import FORM_IS_RIGHT
from grasp_edu.checks.teacher import teacher_module
from grasp_edu.feedback import NotYet, close
from tests.cases import ROOT, first_of, repeats
from tests.term_project.doing import CHOICES, as_marker, done

DESIGNS = {
    "hand": ("ab123", "planar", "grasp", "carry"),
    "pads": ("ab123", "planar", "fixture", "turn"),
    "solid hand": ("cd456", "solid", "grasp", "machine"),
    "solid pads": ("ef789", "solid", "fixture", "carry"),
}

BLOCK_JOB = dataclasses.replace(
    Job.drawn("ab123", shapes.rectangle(0.08, 0.06), "grasp", "machine"), cap=1000, shake=5, clearance=0
)
true_loads = teacher_module("project/loads").true_loads
PINCH = [(-0.04, 0), (0.04, 0)]


@functools.cache
def right(design):
    return done(*DESIGNS[design])


@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.sweep) for n in range(1, 6))])
def test_a_generated_job_can_be_done(number):
    """The master's own checks raise if it cannot. `python -m tests.term_project.doing` tries more ids."""
    names = done(f"student {number}", *CHOICES[number])
    assert names["largest_force"](names["points"]) <= names["job"].cap


def test_released_jobs_keep_their_numbers():
    jobs = (Job.drawn(f"id{n}", generated_part(f"id{n}", "planar"), *CHOICES[n % 6][1:]) for n in range(60))
    text = "".join(
        f"{job.part.vertices.round(6).tolist()} {job.task.givens()} {job.point.tolist()} "
        f"{job.mass} {job.mu} {job.cap} {job.shake}"
        for job in jobs
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "f716d75607f0"


def test_the_loads_of_a_case_worked_by_hand():
    # Its centroid is at (25, 25) mm, since it is three squares of 30 mm.
    angle = shapes.Polygon(0.03 * np.array([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]))
    task = Job.drawn("ab123", angle, "grasp", "turn").task
    flat = type(task)(0.5, np.array([0.06, 0.03]), angle.centroid, 0.2, np.array([0, np.pi / 2]))
    by_hand = [[0, -6.867, -0.035 * 1.962], [-6.867, 0, 0.005 * 1.962]]
    np.testing.assert_allclose(true_loads(flat), by_hand, atol=1e-9)


def moved(points, index, to):
    return [to if place == index else point for place, point in enumerate(points)]


def least_squares(job, g, loads):
    arms = g.points - g.center
    G = np.hstack([[[1, 0], [0, 1], [-y, x]] for x, y in arms])
    return (-np.linalg.pinv(G) @ loads.T).T.reshape(4, -1, 2)


def with_friction(mu, g, loads):
    return [ge.contact_forces(g.replace(mu=mu), load, "round").forces for load in loads]


def on_one_face(job):
    start, end = job.part.vertices[:2]
    return [start + share * (end - start) for share in (0.35, 0.7)]


def squeezed(job, g, forces, caps=3):
    internal = sum(ge.contact_forces(g, (0, way, 0)).forces for way in (1, -1))
    return forces + caps * job.cap * internal


# The design, the check with its claims, and words of the diagnosis.
WRONG = [
    ("hand", "check_loads(job, -loads)", "the opposite sign"),
    ("hand", "check_loads(job, loads * (1, 1, 0))", "no moment"),
    ("pads", "check_loads(job, loads * (1, 1, -1))", "the moment's sign"),
    ("hand", "check_loads(job, np.hstack([loads[:, :2], turning(job.point, at_p)]))", "arm from the origin"),
    ("solid hand", "check_loads(job, np.hstack([at_p, loads[:, 3:]]))", "own mass is left out"),
    ("hand", "check_loads(job, loads * (1, 1, 1.5))", "Its force is right"),
    ("hand", "check_loads(job, loads[::-1])", "cannot tell why"),
    ("hand", "check_loads(job, loads.T)", "transpose"),
    ("hand", "check_loads(job, None)", "Not answered yet"),
    ("hand", "check_loads(None, loads)", "step 1 first"),
    ("hand", "check_contacts(job, 1000 * points)", "not in metres"),
    ("solid hand", "check_contacts(job, points + 0.2)", "off the part"),
    ("hand", "check_contacts(job, np.vstack([points, points]))", "may have 2 to 3"),
    ("hand", "check_contacts(job, moved(points, 0, job.part.vertices[1]))", "on a corner"),
    ("hand", "check_contacts(job, moved(points, 0, points[1]))", "too close together"),
    (
        "pads",
        "check_contacts(job, moved(points, 0, job.part.contact(job.part.locate(job.point) + 0.01)[0]))",
        "too near P",
    ),
    ("hand", "check_contacts(job, on_one_face(job))", "not in force closure"),
    ("hand", "check_cap(replace(job, cap=job.cap / 4), points)", "too large a normal force"),
    ("hand", "check_forces(job, loads, points, -forces)", "must cancel it"),
    ("hand", "check_forces(job, loads, points, 0 * forces)", "do not balance"),
    ("hand", "check_forces(job, 0 * loads, points, 0 * forces)", "fix step 2 first"),
    ("hand", "check_forces(job, loads, points, least_squares(job, g, loads))", "pulls"),
    ("hand", "check_forces(job, loads, points, with_friction(0.9, g, loads))", "outside its cone"),
    ("solid pads", "check_forces(job, loads, points, with_friction(0.2, g, loads))", "mu is 0,"),
    ("hand", "check_forces(job, loads, points, squeezed(job, g, forces))", "over the limit"),
    ("hand", "check_sizes(job, loads, points, forces, sizes / 1.5, knuckle)", "no safety factor"),
    (
        "solid hand",
        "check_sizes(job, loads, points, forces, torques(g.center), knuckle)",
        "about the centroid",
    ),
    ("hand", "check_sizes(job, loads, points, forces, torques(g.center), g.center)", "too near"),
    ("hand", "check_sizes(job, loads, points, forces, sizes, None)", "needs its `knuckle`"),
    ("pads", "check_sizes(job, loads, points, forces, sizes / 2, None)", "a radius in place"),
    ("pads", "check_sizes(job, loads, points, 0 * forces, 0 * sizes, None)", "do not balance"),
    ("pads", "check_chances(job, points, [1, 1, 1])", "too far from"),
    ("pads", "check_chances(job, points, 100 * np.array(chances))", "percentage"),
    ("pads", "check_robust(replace(job, errors={'placement': 0.01}), points)", "too sensitive"),
    ("hand", "check_shake(BLOCK_JOB, PINCH, [0.1, 0.1])", "does not hold"),
    ("hand", "check_shake(job, points, 2 * squeeze)", "out of range"),
    ("pads", "check_outcomes(job, points, squeeze, ['escapes', *outcomes[1:]])", "a tenth of the squeeze"),
    ("pads", "check_outcomes(job, points, squeeze, 'holds')", "not three outcomes"),
]


@pytest.mark.parametrize(
    ("design", "claim", "words"),
    [pytest.param(*case, marks=[pytest.mark.sweep] if n % 4 else []) for n, case in enumerate(WRONG)],
)
def test_a_wrong_claim_is_diagnosed(design, claim, words):
    names = right(design) | globals() | {"replace": dataclasses.replace}
    with as_marker(), pytest.raises(NotYet, match=words):
        eval(f"project.{claim}", names)


@pytest.mark.parametrize(
    ("design", "claim"),
    first_of(
        [
            ("hand", "check_loads(job, -loads)"),
            ("hand", "check_loads(job, loads * (1, 1, 0))"),
            ("solid hand", "check_loads(job, 1.2 * loads[::-1])"),
            ("hand", "check_sizes(job, loads, points, forces, sizes / 1.5, knuckle)"),
            ("solid pads", "check_sizes(job, loads, points, forces, sizes / 2, None)"),
        ],
        2,
    ),
)
def test_a_students_check_says_the_same_of_a_wrong_value_as_of_the_right_one(design, claim, capsys):
    names = right(design) | {"job": dataclasses.replace(right(design)["job"])}
    eval(f"project.{claim}", names)
    assert capsys.readouterr().out == f"{FORM_IS_RIGHT}\n"


@pytest.mark.parametrize("design", DESIGNS)
def test_a_students_check_notices_wrong_units(design):
    names = right(design) | {"job": dataclasses.replace(right(design)["job"])}
    for claim, words in [
        ("check_loads(job, 1000 * loads)", "masses in kilograms"),
        ("check_loads(job, 0 * loads)", "implausible size"),
        ("check_loads(job, np.hstack([loads[:, :d], 1000 * loads[:, d:]]))", "lever arm in metres"),
        ("check_sizes(job, loads, points, forces, 1000 * sizes, knuckle)", "looks like .*millimetres"),
        ("check_sizes(job, loads, points, forces, 0 * sizes, knuckle)", "every size is zero"),
    ]:
        with pytest.raises(NotYet, match=words):
            eval(f"project.{claim}", names)


@pytest.mark.parametrize("who", [contextlib.nullcontext, as_marker])
def test_absurd_hardware_is_refused_although_its_sizes_are_right(who):
    job, points, g, loads, forces, torques = (
        right("hand")[name] for name in ("job", "points", "g", "loads", "forces", "torques")
    )
    near, far, absurd = (
        np.add(g.center, (distance, 0)) for distance in (*job.part.radius * np.array([3, 3.1]), 1)
    )
    pads = right("pads")
    with who():
        project.check_sizes(job, loads, points, forces, torques(near), near)
        for knuckle in (far, absurd):
            with pytest.raises(NotYet, match="too far away"):
                project.check_sizes(job, loads, points, forces, torques(knuckle), knuckle)
        with pytest.raises(NotYet, match="far too strong"):
            project.check_sizes(job, 50 * loads, points, 50 * forces, 50 * torques(near), near)
        with pytest.raises(NotYet, match="negative"):
            project.check_sizes(job, loads, points, forces, -torques(near), near)
        crushing = squeezed(pads["job"], pads["g"], pads["forces"], caps=100)
        diameters = np.sqrt(6 * (crushing * pads["g"].normals).sum(axis=-1).max(axis=0) / (np.pi * 0.5e6))
        with pytest.raises(NotYet, match="far too strong"):
            project.check_sizes(pads["job"], pads["loads"], pads["points"], crushing, diameters, None)


def test_the_statement_gives_the_limits_that_are_checked():
    statement = (ROOT / "exercises/project/project.ipynb").read_text(encoding="utf-8")
    assert f"between {hardware.NEAREST_KNUCKLE} and {hardware.FARTHEST_KNUCKLE} times" in statement
    assert f"exceed {hardware.MOST_CAPS} times `job.cap`" in statement


def test_a_students_check_of_the_cap_uses_their_own_loads_and_the_markers_does_not():
    job, points, loads = (
        dataclasses.replace(right("hand")["job"]),
        *map(right("hand").get, ("points", "loads")),
    )
    with pytest.raises(NotYet, match="check of step 2 first"):
        project.check_cap(job, points)
    project.check_loads(job, 3 * loads)
    with pytest.raises(NotYet, match="too large a normal force"):
        project.check_cap(job, points)
    with as_marker():
        project.check_cap(job, points)


def test_without_the_teachers_files_the_marker_stops_and_gives_no_points(monkeypatch):
    job, loads = right("hand")["job"], right("hand")["loads"]
    monkeypatch.setattr("grasp_edu.checks.teacher.find_teacher_folder", lambda *_: None)
    with as_marker(), pytest.raises(ge.GraspError, match="needs the teacher's file"):
        project.check_loads(job, loads)


def arrays_met_during(action):
    """Every array of floats that any function holds or returns while ``action`` runs."""
    arrays = []

    def watch(frame, event, value):
        if event == "return" and frame.f_globals["__name__"].startswith("grasp_edu."):
            parts = [*frame.f_locals.values(), *(value if isinstance(value, tuple) else [value])]
            arrays.extend(part for part in parts if isinstance(part, np.ndarray) and part.dtype == float)

    sys.setprofile(watch)
    try:
        action()
    finally:
        sys.setprofile(None)
    assert arrays
    return arrays


@pytest.mark.parametrize("design", DESIGNS)
def test_a_students_checks_never_compute_the_loads_or_the_sizes(design):
    loads, points, forces, sizes, knuckle = map(
        right(design).get, ("loads", "points", "forces", "sizes", "knuckle")
    )

    def steps_1_to_3():
        job = project.start(*DESIGNS[design])
        project.check_loads(job, loads / 2)
        project.check_cap(job, points)

    def step_5():
        project.check_sizes(right(design)["job"], loads, points, forces, 1.3 * sizes, knuckle)

    for action, answer in [(steps_1_to_3, loads), (step_5, sizes)]:
        assert not any(close(array, answer, 0.01) for array in arrays_met_during(action))


@given(st.text(max_size=6), st.sampled_from(CHOICES))
@settings(max_examples=repeats(40))
def test_the_sizes_that_set_the_cap_are_those_of_the_true_loads(student, choice):
    job = Job.drawn(student, generated_part(student, choice[0]), *choice[1:])
    np.testing.assert_allclose(job.task.load_sizes(job.part.radius), size_of(true_loads(job.task), job.part))


@pytest.mark.parametrize("collect", [list, tuple, np.array])
def test_step_6_takes_what_closure_probability_returns(collect, capsys):
    job, points, g = map(right("hand").get, ("job", "points", "g"))
    errors = [{name: factor * size for name, size in job.errors.items()} for factor in (1, 4, 8)]
    estimates = [ge.closure_probability(g, job.part, **each, trials=300, seed=2) for each in errors]
    project.check_chances(job, points, collect(estimates))
    assert capsys.readouterr().out.startswith("Correct.")
    with pytest.raises(NotYet, match="three probabilities"):
        project.check_chances(job, points, estimates[0])


def test_a_slip_in_the_loads_is_not_charged_again(capsys):
    job, points, g, loads = (right("hand")[name] for name in ("job", "points", "g", "loads"))
    slipped = loads * (1, 1, -1)
    forces = [ge.contact_forces(g, load, objective="largest").forces for load in slipped]
    project.check_forces(job, slipped, points, forces)
    assert capsys.readouterr().out.startswith("Correct.")


def test_each_check_points_to_a_heading_of_its_lesson():
    code = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("grasp_edu/checks/project/*.py"))
    references = re.findall(r'lesson (\d\d), "(.+?)"', code)
    assert len(references) == len(project.__all__)
    for number, heading in references:
        [lesson] = ROOT.glob(f"lessons/{number}_*.ipynb")
        assert re.search(rf'"#+ {heading}(\\n)?"', lesson.read_text(encoding="utf-8")), heading


def test_other_forces_rounded_by_hand_pass(capsys):
    job, points, g, loads = (right("solid hand")[name] for name in ("job", "points", "g", "loads"))
    pyramids = [ge.contact_forces(g, load, 16, max_normal=job.cap).forces.round(2) for load in loads]
    project.check_forces(job, loads, points.round(5).tolist(), pyramids)
    assert capsys.readouterr().out.startswith("Correct.")


@pytest.mark.parametrize(
    ("part", "route", "words"),
    [
        (shapes.rectangle(0.08, 0.06), "grasp", "fills 100.0% of its convex hull"),
        (shapes.parts.cone(), "grasp", "too simple"),
        (shapes.Sphere(0.04), "grasp", "too simple"),
        (shapes.parts.bracket(100, 40), "grasp", "`units`"),
        (shapes.parts.mug(), "grasp", "Decimate"),
        ("clamp.stl", "grasp", "shapes.load"),
        ("planar", "glue", 'Choose from "grasp", "fixture"'),
    ],
)
def test_an_unfit_choice_is_refused(part, route, words, monkeypatch):
    monkeypatch.setattr(starting, "MAX_FACES", 500)
    with pytest.raises(NotYet, match=words):
        project.start("ab123", part, route, "carry")


def test_rounding_does_not_choose_the_normal_between_two_facets():
    job = Job.drawn("ab123", shapes.parts.bottle(), "grasp", "carry")
    bearings = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    seams = np.column_stack([0.033 * np.cos(bearings), 0.033 * np.sin(bearings), np.full(48, 0.05)])
    normals = job.grasp(seams + np.random.default_rng(0).normal(0, 1e-14, (5, 48, 3))).normals
    assert np.ptp(normals, axis=0).max() < 1e-9


@pytest.mark.parametrize("claim", ["holds", "reseats", "escapes"])
def test_near_a_limit_either_outcome_passes(claim, capsys):
    """With a tenth of its squeeze, this level pinch has about the friction that the shake needs."""
    squeeze = 10 * BLOCK_JOB.mass * (9.81 + 5) / (2 * BLOCK_JOB.mu)
    project.check_outcomes(BLOCK_JOB, PINCH, [0.95 * squeeze] * 2, [claim, "holds", "escapes"])
    assert capsys.readouterr().out.startswith("Correct.")
