"""After Run All, a reader may run any one cell again, and must see what it showed before."""

import ast
import contextlib
import io

import nbformat
import numpy as np
import pytest

from grasp_edu.demos.demo import Demo
from grasp_edu.plots.scene import Picture, Scene
from grasp_edu.plots.still import Still
from tests.cases import ROOT, sweep


def run(source, names):
    """What a cell prints, and what its last line shows. No kernel starts, and no scene is rendered."""
    code = ast.parse(source)
    last = ast.Expression(code.body.pop().value) if isinstance(code.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(code, "<cell>", "exec"), names)
        shown = eval(compile(last, "<cell>", "eval"), names) if last else None
    return printed.getvalue(), describe(shown)


def describe(shown):
    if isinstance(shown, Demo):
        return describe(shown.picture())
    if isinstance(shown, Picture):
        return repr(shown), [describe(scene) for scene in shown.scenes]
    if isinstance(shown, Scene):
        return repr(shown), shown.marks
    if isinstance(shown, Still):
        lines = [line.get_xydata() for ax in shown.figure.axes for line in ax.lines]
        dots = [dots.get_offsets() for ax in shown.figure.axes for dots in ax.collections]
        return shown.alt, [np.asarray(points).tobytes() for points in lines + dots]
    return repr(shown)


def cells_that_change(sources):
    names = {}
    outputs = [run(source, names) for source in sources]
    at_the_end, changed = dict(names), []
    for source, output in zip(sources, outputs, strict=True):
        # Otherwise one cell's second run could mend the names that the next one reads.
        names.update(at_the_end)
        if run(source, names) != output:
            changed.append(source)
    return changed


@pytest.mark.parametrize("path", sweep(sorted(ROOT.glob("lessons/*.ipynb")), keep="03"))
def test_any_cell_can_be_run_again(path):
    sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    with np.printoptions():  # the lessons set their own
        assert cells_that_change(sources) == []


def test_a_reused_name_and_a_list_that_grows_are_both_noticed():
    assert cells_that_change(["W = 1", "print(W)", "W = 2"]) == ["print(W)"]
    assert cells_that_change(["rows = []", "rows.append(1)\nrows"]) == ["rows.append(1)\nrows"]
