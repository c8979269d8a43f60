"""A teacher's own tests, plain or with a Question, and the shell that the student's cells run in."""

import subprocess
import sys
from dataclasses import replace

import nbformat
import pytest

from grasp_edu.course.grading.formgrader_notebook import marked_notebook
from grasp_edu.course.grading.master import load_master
from grasp_edu.course.notebooks import Cell, parse_cells
from grasp_edu.course.running.align import Alignment, Step, solved_steps
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.findings import Assessment
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.course.grading.classroom import after, as_bytes, marked, notebook_of, write_files

SETUP = """import math
from grasp_edu.checks.answers import Mistake, read_number
from grasp_edu.checks.question import Question

def judge(answer, x):
    if 1 / read_number(answer) != 1 / (2 * x):
        raise Mistake("too large" if answer > 2 * x else f"wrong for {x}", "Double it.")

q = Question(judge, [(1,)], "lesson 01")
twice = Question(lambda answer, f: judge(answer, f(1)), [(lambda x: x,)], "lesson 01")"""
ANSWERS = {
    "double": "def double(x):\n    return 2 * x",
    "apply": "def apply(f):\n    return double(f(1))",
    "stack": "stack = [1, 2]",
    "grown": "stack.append(3)",
}
# nbgrader's own manual suggests this way to see that one answer uses another.
USES = """kept = double
del double
try:
    apply(abs)
except NameError:
    pass
else:
    raise AssertionError("apply does not use double")
finally:
    double = kept"""
TESTS = {
    "double": [("q.check(double)", "q.require(double, [(987,)])")],
    "apply": [("twice.check(apply)", ""), (USES, "def near(a, b): return abs(a - b) < 1e-9")],
    "stack": [("assert 'stack' in globals()\nsize = 2", "assert stack == list(range(1, 3))")],
    "grown": [("assert len(stack) == size + 1", "assert near(math.sqrt(stack[-1] ** 2), 3)")],
}


def notebook(*, master=False, questions=ANSWERS, **changes):
    cells = [marked("setup", SETUP)]
    for name in questions:
        cells.append(marked(name, changes.get(name, ANSWERS[name]), solution=True))
        for number, (visible, hidden) in enumerate(TESTS[name]):
            source = (
                f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if master else visible
            )
            cells.append(marked(f"{name}-{number}", source, points=1))
    return notebook_of(*cells)


def start(folder, master):
    slots = load_master(write_files(folder, {"solutions/own/own.ipynb": master}), "own").notebooks["own"]
    engine = Engine(slots, {}, Sandbox(ResourceLimits(20), None, folder))
    return slots, engine, engine.run_trusted(solved_steps(slots), hidden=True)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    slots, engine, model = start(tmp_path_factory.mktemp("course"), notebook(master=True))
    yield slots, engine, model
    engine.close()


def assess(own, work):
    slots, engine, model = own
    run = engine.run(Alignment(parse_cells(as_bytes(work), ""), slots).steps, None, hidden=True, draw=False)
    found = Assessment(
        run, {step.name: outcome for step, outcome in zip(model.steps, model.hidden, strict=True)}
    )
    lost = [name for name, finding in found.findings.items() if finding.score == 0]
    return lost, [note for note in found.notes if note.review], found.findings


def test_a_question_is_judged_apart_unless_it_needs_live_objects(own):
    *_, model = own
    assert model.in_judge == {"double-0"}
    assert not [outcome.error for outcome in model.hidden if outcome.error]


def test_plain_tests_share_no_names_with_the_student(own):
    work = notebook(
        double="def near(x): return x + x\ndef double(x): return near(x)", grown="stack += [size + 1]"
    )
    after(work, "stack-0", "range = list = len = math = None", "assert double(1) == 2")
    assert assess(own, after(work, "grown", "size = 99"))[:2] == ([], [])


def test_a_plain_test_still_fails_a_wrong_answer(own):
    assert assess(own, notebook(stack="stack = [2, 2]"))[:2] == (["stack-0"], [])
    assert "apply-1" in assess(own, notebook(apply="def apply(f): return 2"))[0]


def test_a_test_that_breaks_is_flagged_and_its_error_is_kept_from_the_student(own):
    lost, (note, *_), findings = assess(own, notebook(double="def double(x): return 2 if x == 1 else 0"))
    assert (lost, note.private, "ZeroDivisionError" in note.text) == (["double-0"], True, True)
    assert "ZeroDivisionError" not in repr(findings)


def test_a_plain_test_that_needs_a_later_cell_is_flagged(own):
    work = after(
        notebook(apply="def apply(f): return double(first(f))"), "grown-0", "def first(f): return f(1)"
    )
    _, notes, _ = assess(own, work)
    assert any("needs first, which is defined only below it" in note.text for note in notes)


@pytest.mark.parametrize(("factor", "kind"), [(3, "too large"), (1, "a wrong result")])
def test_a_judge_that_declares_no_kinds_never_names_a_hidden_number(own, factor, kind):
    findings = assess(own, notebook(double=f"def double(x): return 2 if x == 1 else {factor} * x"))[2]
    assert findings["double-0"].hidden_kinds == [kind]


def test_cells_run_once_and_a_hidden_case_is_never_shown(tmp_path):
    log = tmp_path / "log"
    master = notebook(master=True, questions=["double"])
    master.cells.append(marked("again", "q.check(double)", points=1))
    slots, engine, _ = start(tmp_path, master)
    spy = f"""open({str(log)!r}, "a").write("ran")
seen = []
def double(x):
    seen.append(x)
    print(seen)
    return 2 if x == 1 else None"""
    work = parse_cells(as_bytes(notebook(questions=["double"], double=spy)), "")
    run = engine.run(Alignment(work, slots).steps, None, hidden=True, draw=False)
    engine.close()
    lost = [step.name for step, outcome in zip(run.steps, run.hidden, strict=True) if outcome.error]
    assert (lost, run.visible[-1].printed.splitlines()[0]) == (["double-0"], "[1, 1]")
    assert log.read_text() == "ran"


def test_formgraders_notebook_is_valid_with_every_kind_of_output(own):
    slots, engine, _ = own
    drawing = "from IPython.display import Image; print(1); Image(b'\\x89PNG\\r\\n\\x1a\\n', format='png')"
    steps = [
        *solved_steps(slots),
        Step(Cell(drawing)),
        Step(Cell("1 / 0")),
        Step(Cell("![](attachment:a.png)", is_code=False, attachments={"a.png": {"image/png": "AAAA"}})),
    ]
    run = engine.run(steps, None, hidden=False, draw=True)
    run.hidden[2] = replace(run.hidden[2], value="1.5")
    notebook = marked_notebook(run, {"name": "python3", "display_name": "Python 3"})
    nbformat.validate(notebook)
    kinds = {output.output_type for cell in notebook.cells for output in cell.get("outputs", [])}
    assert kinds == {"stream", "display_data", "error", "execute_result"}
    assert notebook.cells[-1].attachments


def test_the_shell_accepts_what_a_kernel_accepts(own):
    code = "from ipykernel.zmqshell import *; print([*ZMQInteractiveShell().magics_manager.magics['line']])"
    magics = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
    sources = [
        f"assert not [name for name in {magics} if not get_ipython().find_line_magic(name)]",
        "%matplotlib widget\n%matplotlib inline\n%config InlineBackend.figure_format = 'retina'",
        "%load_ext autoreload\n%autoreload 2",
        "%pip install numpy\n%debug\n%less x",
        "import pdb; pdb.set_trace(); breakpoint(); exit(0); quit()",
        "import asyncio\nawait asyncio.sleep(0)",
        "6 * 7",
        "assert In[-2] == '6 * 7'",
        "from IPython.display import clear_output, Markdown; clear_output(); display(Markdown('a'))",
        "import ipywidgets; ipywidgets.interact(lambda x=1: x)",
        "%%capture\nprint(1)",
        "import sys; sys.stdout.flush(); sys.stdout.isatty()\n!echo 1",
    ]
    run = own[1].run([Step(Cell(source)) for source in sources], None, hidden=False, draw=True)
    assert [outcome.error for outcome in run.visible] == [""] * len(sources)
