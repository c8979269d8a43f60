"""Marks one answer with a master's own test cells, through the engine that grades a class."""

import atexit
import functools
import importlib
import tempfile
from pathlib import Path

import nbformat
import pytest

from grasp_edu.checks.teacher import answers_in, teacher_module
from grasp_edu.course.grading.master import load_master
from grasp_edu.course.notebooks import Cell
from grasp_edu.course.running.align import Step
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.findings import Assessment
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from grasp_edu.course.running.slots import released_slots
from tests.cases import ROOT

PARTS = ("answer", "check", "hidden")


@functools.cache
def master_cells(assignment):
    notebook = nbformat.read(ROOT / "solutions" / assignment / f"{assignment}.ipynb", 4)
    return {cell.metadata.nbgrader.grade_id: cell for cell in notebook.cells if "nbgrader" in cell.metadata}


def master_source(assignment, question):
    return master_cells(assignment)[f"{assignment}-{question}-answer"].source


def warm_engine(slots, files, scratch, judge_files=None):
    """It loads SciPy's solvers before it forks. Otherwise each answer would wait a second for them."""
    solvers = released_slots([Cell("import scipy.optimize as _solvers")])
    return Engine(
        [*slots, *solvers], files, Sandbox(ResourceLimits(30), None, scratch), judge_files=judge_files
    )


@functools.cache
def engine_for(assignment):
    """The master's slots, and an engine that stays warm until the tests end."""
    scratch, master = tempfile.TemporaryDirectory(), load_master(ROOT, assignment)
    slots = master.notebooks[assignment]
    engine = warm_engine(slots, {}, Path(scratch.name), master.judge_files)
    atexit.register(scratch.cleanup)
    atexit.register(engine.close)
    return slots, engine


def mark(assignment, question, source):
    """Return the share of the points earned, and the visible check's complaint or None."""
    slots, engine = engine_for(assignment)
    by_name = {slot.name.removeprefix(f"{assignment}-"): slot for slot in slots}
    setup, answer, *tests = (by_name[name] for name in ["setup", *(f"{question}-{part}" for part in PARTS)])
    steps = [Step(setup.released, setup), Step(Cell(source), answer), *(Step(t.released, t) for t in tests)]
    run = engine.run(steps, None, hidden=True, draw=False)
    assert {test.name for test in tests} <= run.in_judge
    assert not [outcome.error for outcome in run.hidden if outcome.broken]
    print(run.visible[2].printed, end="")
    findings = Assessment(run, {}).findings
    share = sum(findings[test.name].score for test in tests) / sum(test.points for test in tests)
    return share, run.visible[2].error or None


def credited(assignment, question):
    """The kinds of common mistake that keep part of a question's points."""
    q = getattr(importlib.import_module(f"grasp_edu.checks.{assignment}"), question)
    if not q.answers:
        return set()
    answers = answers_in(teacher_module(q.answers))
    return {mistake.kind for mistake in answers.mistakes} - set(answers.no_credit)


def grader_tests(assignment, wrong, right):
    """Build the tests of one homework's graders.

    A wrong answer is (question, source, words of its diagnosis). In place of the source, a pair
    (old, new) stands for the master's answer with that one change.
    """

    class Graders:
        @pytest.mark.parametrize(("question", "source", "words"), _with_repeats_marked(assignment, wrong))
        def test_a_wrong_answer_loses_points_and_is_diagnosed(self, question, source, words, capsys):
            is_one_line = isinstance(source, tuple)
            if is_one_line:
                assert source[0] in master_source(assignment, question)
                source = master_source(assignment, question).replace(*source)
            share, complaint = mark(assignment, question, source)
            assert share < 1
            assert words in complaint
            if is_one_line and any(
                f"Not yet: {kind}." in complaint for kind in credited(assignment, question)
            ):
                assert share >= 1 / 3
            assert "See lesson" in complaint
            assert capsys.readouterr().err == ""

        @pytest.mark.parametrize("question", [_case(assignment, question) for question in right])
        def test_another_right_answer_earns_everything(self, question):
            assert mark(assignment, question, right[question]) == (1, None)

        def test_every_question_is_covered(self):
            questions = {name.split("-")[1] for name in master_cells(assignment) if name.endswith("-check")}
            assert set(right) == questions
            assert all(sum(row[0] == question for row in wrong) >= 3 for question in questions)

    return Graders


def _with_repeats_marked(assignment, answers):
    """`make test` marks one wrong answer to each question of hw1 and hw2. `make test-all` marks them all."""
    cases, seen = [], set()
    for answer in answers:
        cases.append(_case(assignment, *answer, is_a_repeat=answer[0] in seen))
        seen.add(answer[0])
    return cases


def _case(assignment, *values, is_a_repeat=False):
    """In `make test`, the later homework is left to nbval, which runs each master's own answers."""
    is_later = assignment not in ("hw1", "hw2")
    return pytest.param(*values, marks=[pytest.mark.sweep] if is_a_repeat or is_later else [])
