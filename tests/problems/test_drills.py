import nbformat
import pytest

from grasp_edu.problems import drill, drills, generators
from publishing.slides import cut_into_slides
from tests.cases import ROOT, sweep
from tests.course.grading.classroom import write_files

LESSONS = sorted({each.lesson for each in generators().values()})


@pytest.fixture
def check(monkeypatch, capsys):
    """What a check prints, and the Markdown that it shows."""

    def run(problem, answer):
        shown = []
        monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data["text/markdown"]))
        problem.check(answer)
        return " ".join(capsys.readouterr().out.split()), *shown

    return run


def test_a_drill_names_the_slip_and_keeps_its_solution_folded(check):
    lift = drill("03", 1)
    ft0, ft1, squeeze = lift.problem.answer
    assert check(lift, ...)[0].startswith("Not answered yet. Give three numbers")
    assert check(lift, (ft0, ft1, squeeze))[0].startswith("Correct.")
    assert "has shape (2,)" in check(lift, (ft0, ft1))[0]
    verdict, solution = check(lift, (ft0, -ft1, squeeze))
    assert verdict.endswith('so ft1 is negative. See lesson 03, "Balancing a load".')
    assert solution.startswith("<details>\n<summary>Worked solution")
    assert solution.endswith(f"{lift.problem.answer_text}.\n\n</details>")


def test_the_kinds_take_turns_and_no_number_gives_a_sheets_problem():
    kinds = [each for each in generators().values() if each.lesson == "02"]
    for number in range(1, 13):
        given = drill("02", number)
        kind = kinds[(number - 1) % len(kinds)]
        assert given.problem.givens == kind.problem("drill", str(number)).givens
        assert given.problem.givens != kind.problem("sheet", str(number)).givens


@pytest.mark.parametrize("lesson", sweep(LESSONS, keep="03"))
def test_a_recorded_drill_says_what_the_generated_one_does(lesson, check, monkeypatch, tmp_path):
    generated = [drill(lesson, number) for number in range(1, 7)]
    monkeypatch.setattr(drills, "RECORDED_DRILLS", 6)
    write_files(tmp_path, drills.recorded_drills(but=set(LESSONS) - {lesson}))
    monkeypatch.setattr(drills, "_RECORDINGS", tmp_path / "recorded")
    for original in generated:
        recorded, problem = drill(lesson, original.number + 6), original.problem
        assert (repr(recorded), recorded.problem.statement) == (repr(original), problem.statement)
        for answer in [..., problem.answer, *(mistake.answer for mistake in problem.slips)]:
            assert check(recorded, answer) == check(original, answer)
        for factor in (0.5, 0.99, 1.003, 1.1, -1):
            other = [factor * number for number in problem.answer]
            assert check(recorded, other) == check(original, other)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_stores_its_first_drill_and_its_slides_show_it(lesson, check):
    (path,) = ROOT.glob(f"lessons/{lesson}_*.ipynb")
    notebook, first = nbformat.read(path, 4), drill(lesson)
    cells = {cell.id: cell for cell in notebook.cells}
    assert f'drill("{lesson}", number=1)' in cells["drill-problem"].source
    assert first.problem.statement in cells["drill-problem"].outputs[0].data["text/markdown"]
    assert check(first, ...)[1] == cells["drill-check"].outputs[-1].data["text/markdown"]

    slides = cut_into_slides(notebook)
    at = [slide.title for slide in slides].index("Another like this")
    assert [block.kind for block in slides[at].blocks][-2:] == ["words", "picture"]
    assert (slides[at + 1].kind, slides[at + 1].title) == ("answer", "Worked solution of problem 1")
