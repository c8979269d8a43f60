import re

import nbformat
import pytest

from tests.cases import ROOT

LESSONS = sorted(ROOT.glob("lessons/*.ipynb"))
REFERENCE, HOMEWORK = sorted(ROOT.glob("lessons/reference/*.ipynb")), sorted(ROOT.glob("exercises/*/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


@every_lesson
def test_a_lesson_reads_well_with_no_kernel(path):
    notebook = nbformat.read(path, 4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    demos = [output for output in outputs if WIDGET in output.get("data", {})]
    assert len(pictures) >= (1 if path == LESSONS[0] else 3)
    assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
    assert demos
    assert all(demo in pictures for demo in demos)
    assert not [
        output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
    ]
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.kernelspec.name == "python3"
    assert path.stat().st_size < 500_000


@every_lesson
def test_a_lesson_has_its_parts(path):
    notebook = nbformat.read(path, 4)
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for part in ("Try this", "## Recap", "**Limits.**", "**Think about it.**", "**Further reading.**"):
        assert part in text
    assert "(reference/glossary.ipynb)" in text
    predictions = tagged(notebook, "prediction")
    assert predictions
    for prediction in predictions:
        assert prediction.source.count("<details>") >= 3
        assert prediction.source.count("**Yes.**") == 1
    assert 2 <= len(tagged(notebook, "practice")) <= 4
    assert max(len(cell.source.splitlines()) for cell in notebook.cells if cell.cell_type == "code") <= 16


@every_lesson
def test_no_line_of_code_is_cut_off_on_a_projector(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [line for cell in cells for line in cell.source.splitlines() if len(line) > 100] == []


@every_lesson
def test_each_folded_solution_passes_its_check(path, capsys):
    notebook = nbformat.read(path, 4)
    names = {}
    exec(
        next(cell.source for cell in notebook.cells if cell.cell_type == "code").split("np.set_print")[0],
        names,
    )
    for check, help_cell in zip(tagged(notebook, "practice"), tagged(notebook, "practice-help"), strict=True):
        assert check.outputs[0].text.startswith("Not answered yet")
        assert "<summary>Hint" in help_cell.source
        exec(re.search(r"```python\n(.*?)```", help_cell.source, re.DOTALL)[1], names)
        exec(check.source.splitlines()[-1], names)
        assert capsys.readouterr().out.startswith("Correct."), check.source


@pytest.mark.parametrize("path", LESSONS + REFERENCE + HOMEWORK, ids=lambda path: path.stem)
def test_links_stay_inside_a_students_copy(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        target = (path.parent / link).resolve()
        assert target.is_file()
        assert target.relative_to(ROOT.resolve()).parts[0] in ("lessons", "exercises")


def test_checks_send_students_to_sections_that_exist():
    pointers = [
        pointer
        for path in ROOT.glob("grasp_edu/checks/**/*.py")
        for pointer in re.findall(r'lesson (\d\d), "([^"]+)"', path.read_text(encoding="utf-8"))
    ]
    assert pointers
    for number, heading in pointers:
        (lesson,) = ROOT.glob(f"lessons/{number}_*.ipynb")
        assert f"# {heading}\\n" in lesson.read_text(encoding="utf-8")
