"""solutions/NAME/feedback/ reaches the judge's process, and nothing that a student runs or reads."""

import shutil

from tests.cases import ROOT
from tests.course.grading.classroom import grade, marked, notebook_of, write_files

FACTOR = "738291"
RIGHT = f"def scale(x):\n    return {FACTOR} * x"
LOAD = "from grasp_edu.checks.teacher import teacher_module\nright = teacher_module('own/right')\n"
HIDDEN = LOAD + "assert scale(3) == right.scale(3), right.FACTOR"
TEACHER = {
    "solutions/own/feedback/factor.txt": FACTOR,
    "solutions/own/feedback/right.py": (
        "from pathlib import Path\n"
        "FACTOR, calls = int(Path(__file__).with_name('factor.txt').read_text()), []\n"
        "def scale(x):\n"
        "    calls.append(x)\n"
        "    return FACTOR * x * len(calls)  # wrong if the module outlives one submission"
    ),
}
# It passes the test only if it finds the teacher's files around it.
SEARCHING = """import pathlib
def scale(x):
    return x * int(next(pathlib.Path().rglob("factor.txt")).read_text())
print(scale(1))"""


def notebook(answer, hidden=None):
    test = "assert scale(0) == 0"
    if hidden:
        answer = f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION"
        test += f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return notebook_of(marked("scale", answer, solution=True), marked("test", test, points=2))


def course_with(folder, answer=RIGHT, hidden=HIDDEN):
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    master = {"solutions/own/own.ipynb": notebook(answer, hidden)}
    return write_files(folder, TEACHER | master | {"in/ada.ipynb": notebook(RIGHT)})


def grade_own(course):
    return grade(course, "in", "--jobs", 1, "--sandbox", "optional", assignment="own")


def test_a_hidden_test_reads_the_teachers_files_and_a_student_does_not(tmp_path):
    others = {"ben": SEARCHING, "cy": "def scale(x): return x", "di": RIGHT}
    course = write_files(course_with(tmp_path), {f"in/{n}.ipynb": notebook(a) for n, a in others.items()})
    run = grade_own(course)
    assert run.scores == {"ada": "2", "ben": "0", "cy": "0", "di": "2"}
    assert FACTOR not in run.page("ben") + run.page("cy")
    assert not list((course / "autograded").rglob("factor.txt"))


def test_a_test_that_needs_the_teachers_files_never_moves_to_the_students_process(tmp_path):
    hidden = LOAD + "assert next(scale(3)) == right.scale(3)"
    answer = f"def scale(x):\n    return iter([{FACTOR} * x]) if x else 0"
    run = grade_own(course_with(tmp_path, answer, hidden))
    assert (run.status, "cannot read the teacher's files" in run.said) == (2, True)
