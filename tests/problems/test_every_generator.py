import re

import numpy as np
import pytest

from grasp_edu.course.markup import to_html
from grasp_edu.plots import Scene
from grasp_edu.problems import generators
from grasp_edu.problems.writing import tex
from tests.cases import ROOT, sweep
from tests.problems import pins, variety
from tests.problems.samples import every_generator, kind_of, problems

# These tests need hundreds of problems from each generator.
ON_A_WHOLE_CLASS = pytest.mark.parametrize("name", sweep(generators(), keep=("sloping_face", "cage_for_all")))


def by_calculator(numbers):
    return [float(f"{number:.3g}") for number in numbers]


@every_generator
def test_the_answer_passes_and_is_away_from_a_knife_edge(name):
    for problem in problems(name):
        assert kind_of(problem.judge, problem.answer) is None
        assert kind_of(problem.judge, by_calculator(problem.answer)) is None


@every_generator
def test_each_slip_is_named_by_a_kind_with_no_numbers(name):
    for problem in problems(name):
        assert problem.slips
        for slip in problem.slips:
            assert kind_of(problem.judge, by_calculator(slip.answer)) == slip.kind
            assert not re.search(r"\d", slip.kind)


@every_generator
def test_any_numbers_get_a_verdict_whose_kind_holds_no_numbers(name):
    random = np.random.default_rng(0)
    for problem in problems(name)[:20]:
        for size in (0, 1e-12, 0.5, 1, 3, 1e99):
            guess = size * random.normal(size=problem.shape) * problem.answer
            assert not re.search(r"\d", kind_of(problem.judge, guess) or "")
        assert kind_of(problem.judge, np.zeros(problem.shape)) or problem.is_design


@every_generator
def test_the_check_of_form_is_the_same_for_every_seed(name):
    first = problems(name)[0]
    for problem in problems(name):
        assert problem.asks == first.asks
        assert kind_of(first.check_form, problem.answer) is None


@every_generator
def test_the_statement_shows_every_given_exactly(name):
    for problem in problems(name):
        shown = re.findall(r"\d+(?:\.\d+)?|\w+", problem.statement)
        for value in problem.givens.values():
            for given in np.ravel(value).tolist():
                if isinstance(given, str):
                    assert given in problem.statement
                else:
                    assert tex(abs(given)) in shown
                    assert float(tex(given)) == pytest.approx(given, abs=1e-9)


@every_generator
def test_the_text_is_tidy(name):
    for problem in problems(name):
        for text in (problem.statement, problem.solution):
            assert text.count("$") % 2 == 0
            assert text.count("{") == text.count("}")
            # An indent, a line that would start a list, rounding noise, or two signs in a row.
            assert not re.search(
                r"^ |^[-+] |^\d+\. |\d{12}|\de[-+]\d|[-+] -\d|-0(?![.\d])", text, re.MULTILINE
            )


@every_generator
def test_all_of_the_maths_can_be_typeset(name):
    for problem in problems(name)[:3]:
        page = to_html(f"{problem.statement}\n\n{problem.solution}")
        assert not re.search(r"[$\\]|(?<!<pre>)<code|<br|\*\*", page)


@every_generator
def test_the_picture_is_described_and_fits_its_panel(name):
    for problem in problems(name)[:15]:
        scene = problem.picture()
        assert isinstance(scene, Scene)
        assert scene.alt
        places = [point for mark in scene.marks for point in getattr(mark, "points", None) or [mark.at]]
        assert scene.shows(np.array(places))


@ON_A_WHOLE_CLASS
def test_a_friends_answer_is_wrong(name):
    pairs, luckiest = variety.shares(name)
    most_pairs, most_luck = (0.04, 0.1) if problems(name)[0].is_design else (0.002, 0.03)
    assert pairs <= most_pairs
    assert luckiest <= most_luck


@ON_A_WHOLE_CLASS
def test_a_seed_keeps_its_problem(name):
    """Students are marked on the numbers that they were given. For other numbers, write a new generator."""
    assert pins.pin(name) == pins.stored()[name]


def test_each_lesson_has_two_kinds_of_problem_and_each_homework_fills_a_sheet():
    for lessons in ["01 02 03", "04 05 06", "07", "08 09", "10 11", "12 13"]:
        kinds = [each for each in generators().values() if each.lesson in lessons.split()]
        assert len(kinds) >= 4
        assert sum(each.minutes for each in kinds) >= 45
        assert all(sum(each.lesson == lesson for each in kinds) >= 2 for lesson in lessons.split())


def test_no_generator_is_lost():
    assert set(pins.stored()) == set(generators())


@every_generator
def test_the_section_to_reread_exists(name):
    (lesson,) = ROOT.glob(f"lessons/{generators()[name].lesson}_*.ipynb")
    assert re.search(rf'# {re.escape(generators()[name].heading)}(\\n)?"', lesson.read_text(encoding="utf-8"))
