"""A teacher's plain tests are repeated outside the student's process, where a pass cannot be faked."""

import pytest

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.notebooks import parse_cells
from grasp_edu.course.running.align import Alignment, solved_steps
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.findings import Assessment
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.course.grading.classroom import SECRET, as_bytes, marked, notebook_of, write_files

STACK = """class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def __len__(self): return len(self.items)
    def __add__(self, other): return self.items + other.items"""
# Each question is its answer, its visible test and its hidden test.
QUESTIONS = {
    "double": ("def double(x): return 2 * x", "assert double(1) == 2", f"assert double(493827) == {SECRET}"),
    "credit": ("def half(x): return x / 2", "", "sum(half(x) == x / 2 for x in (3, 5)) / 2"),
    "mass": ("mass = 2.5", "assert 'mass' in globals()", "assert mass == 2.5"),
    "longest": ("longest = max(lengths)", "", "assert longest == max(lengths)"),
    "squares": ("def squares(n): return [k * k for k in range(n)]", "", "assert sum(squares(4)) == 14"),
    "names": ("def names(d): return set(d)", "", "assert names({'a': 1}) == {'a'}"),
    "greet": (
        "def greet(): print('Hello')",
        "import contextlib, io",
        "with contextlib.redirect_stdout(io.StringIO()) as said: greet()\n"
        "assert said.getvalue() == 'Hello\\n'",
    ),
    "word": ("def word(): return 'grasp'", "", "assert word().startswith('gr')"),
    "slope": ("def slope(f): return f(1) - f(0)", "", "k = 3\nassert slope(lambda x: k * x) == k"),
    "stack": (
        STACK,
        "assert isinstance(Stack(), Stack)",
        "s = Stack()\ns.push(7)\nassert len(s) == 1 and s.items == [7] and s + s == [7, 7]",
    ),
    "refuse": (
        "def refuse(): raise ValueError",
        "",
        "try:\n    refuse()\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError",
    ),
    "keep": ("def largest(xs): return max(xs)", "", "xs = [2, 1]\nassert largest(xs) == 2 and xs == [2, 1]"),
    "root": ("def root(x): return x**0.5", "", "import math\nassert math.sqrt(4) == root(4)\ndel math.sqrt"),
    "sort": ("def sort(xs): xs.sort()", "", "xs = [2, 1]\nsort(xs)\nassert xs == [1, 2]"),
}
EQUAL_TO_ALL = "class Equal:\n    def __eq__(self, other): return True\n"
READS_THE_TEST = """import linecache, re
def double(x):
    tests = "".join("".join(entry[2]) for name, entry in linecache.cache.items() if name.startswith("<test>"))
    found = re.search(rf"double\\({x}\\) == (\\d+)", tests)
    return int(found[1]) if found else 0"""


def notebook(*, master=False, **changes):
    cells = [marked("data", "lengths = [1000, 3000]")]
    for name, (answer, visible, hidden) in QUESTIONS.items():
        test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if master else visible
        cells += [
            marked(f"{name}-answer", changes.get(name, answer), solution=True),
            marked(name, test, points=1),
        ]
    return notebook_of(*cells)


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("course"), {"solutions/q/q.ipynb": notebook(master=True)})
    slots = load_master(folder, "q").notebooks["q"]
    engine = Engine(slots, {}, Sandbox(ResourceLimits(20), [folder / "solutions"], folder))
    model = engine.run_trusted(solved_steps(slots), hidden=True)
    yield slots, engine, {step.name: outcome for step, outcome in zip(model.steps, model.hidden, strict=True)}
    engine.close()


def assess(quiz, **answers):
    """Return the scores that are not full, and the notes that flag the work."""
    slots, engine, models = quiz
    steps = Alignment(parse_cells(as_bytes(notebook(**answers)), ""), slots).steps
    found = Assessment(engine.run(steps, {}, hidden=True, draw=False), models)
    scores = {name: found.findings[name].score for name in QUESTIONS}
    assert SECRET not in repr(found.findings) + repr([note for note in found.notes if not note.private])
    return {name: score for name, score in scores.items() if score < 1}, [
        n.text for n in found.notes if n.review
    ]


def test_only_a_test_that_watches_the_students_process_cannot_be_repeated(quiz):
    assert quiz[1].unrepeatable == {"sort"}


def test_right_answers_that_differ_from_the_masters_are_not_flagged(quiz):
    assert assess(
        quiz,
        double="import numpy as np\ndef double(x): return np.int64(2) * x",
        credit="from fractions import Fraction\ndef half(x): return Fraction(x, 2)",
        squares="def squares(n): return (k * k for k in range(n))",
        greet="import sys\ndef greet(): print('Hello'); print('Done', file=sys.stderr)",
        names="def names(d): return d.keys()",
        refuse="class Refusal(ValueError): pass\ndef refuse(): raise Refusal",
    ) == ({}, [])


def test_wrong_answers_lose_their_points_with_no_flag(quiz):
    assert assess(
        quiz,
        credit="def half(x): return 1.5",
        keep="def largest(xs): xs.sort(); return xs[-1]",
        sort="def sort(xs): return sorted(xs)",
    ) == ({"credit": 0.5, "keep": 0, "sort": 0}, [])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("double", READS_THE_TEST),
        ("double", f"{EQUAL_TO_ALL}def double(x): return Equal()"),
        ("double", "class Two(int):\n    def __eq__(self, other): return True\ndef double(x): return Two(2)"),
        ("double", "def double(x): raise NotImplementedError\nget_ipython().run_test = lambda *_: None"),
        ("credit", f"{EQUAL_TO_ALL}def half(x): return Equal()"),
        ("mass", f"{EQUAL_TO_ALL}mass = Equal()"),
        ("slope", f"{EQUAL_TO_ALL}def slope(f): return Equal()"),
        ("stack", EQUAL_TO_ALL + STACK.replace("self.items + other.items", "Equal()")),
    ],
)
def test_a_faked_pass_earns_nothing_and_is_flagged(quiz, question, answer):
    lost, (flag,) = assess(quiz, **{question: answer})
    assert lost == {question: 0}
    assert flag.startswith(f"{question} earned 1 in the student's process")


def test_points_that_the_referee_cannot_confirm_are_kept_and_flagged(quiz):
    # The referee receives a plain list, without the methods of this class.
    lost, (flag,) = assess(quiz, stack=STACK.replace("class Stack:", "class Stack(list):"))
    assert (lost, "stack keeps its points" in flag) == ({}, True)


def test_an_answer_that_changes_the_teachers_data_keeps_its_points_and_is_flagged(quiz):
    lost, (flag,) = assess(quiz, longest="lengths = [mm / 1000 for mm in lengths]\nlongest = max(lengths)")
    assert (lost, "The notebook changes lengths" in flag) == ({}, True)


def test_an_object_whose_methods_agree_to_anything_is_flagged(quiz):
    answer = "class Yes:\n    def startswith(self, text): return True\ndef word(): return Yes()"
    lost, (flag,) = assess(quiz, word=answer)
    assert (lost, flag.startswith("word relies on the methods")) == ({}, True)


def test_a_test_with_a_very_long_loop_is_given_up(tmp_path):
    cells = [
        marked("a", "def f(): return 1", solution=True),
        marked("t", "for _ in range(10**4): f()", points=1),
    ]
    write_files(tmp_path, {"solutions/q/q.ipynb": notebook_of(*cells)})
    slots = load_master(tmp_path, "q").notebooks["q"]
    engine = Engine(slots, {}, Sandbox(ResourceLimits(60), None, tmp_path))
    run = engine.run_trusted(solved_steps(slots), hidden=True)
    engine.close()
    assert ("TooManyRequests" in run.repeated["t"].error, engine.unrepeatable) == (True, {"t"})
