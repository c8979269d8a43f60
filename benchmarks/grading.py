"""How much sooner `grasp-edu grade` finishes a class than nbgrader's `autograde` and `generate_feedback`.

The class hands in hw1, and each student has their own mix of right, wrong and blank answers.
With --scale, a class ten times as large is graded too, which takes several minutes more.
"""

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from grasp_edu.course.files import put_scripts_on_path

ROOT = Path(__file__).parents[1]
STUDENTS = 24
SLIPS = [
    ("points - center", "points"),
    ("np.arctan(mu)", "mu"),
    ("[rank:]", "[rank + 1 :]"),
    ("(0.5, 0.4)", "(0.5, -0.4)"),
    ("9.81 + accel", "9.81"),
    ("(0.01, -0.03)", "(-0.02, -0.03)"),
]


def make_course(folder: Path, students: int) -> Path:
    shutil.copytree(ROOT / "solutions/hw1", folder / "solutions/hw1")
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    solutions = {cell.id: cell.source for cell in nbformat.read(ROOT / "solutions/hw1/hw1.ipynb", 4).cells}
    for number in range(students):
        chance = random.Random(number).random
        notebook = nbformat.read(ROOT / "exercises/hw1/hw1.ipynb", 4)
        for cell in notebook.cells:
            if cell.id.endswith("-answer") and chance() < 0.9:
                cell.source = solutions[cell.id]
                for right, wrong in SLIPS:
                    cell.source = cell.source.replace(right, wrong) if chance() < 0.3 else cell.source
        path = folder / f"submitted/student{number:03}/hw1/hw1.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)
    return folder


def run(course: Path, *command: str) -> tuple[float, float]:
    """Return the seconds taken, and the peak memory of the command's largest process in Linux's kilobytes."""
    start = time.perf_counter()
    with (course / "log").open("w") as log:
        process = subprocess.Popen([sys.executable, "-m", *command], cwd=course, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError((course / "log").read_text())
    return time.perf_counter() - start, usage.ru_maxrss


def grade(course: Path) -> tuple[float, float]:
    options = ["--out", ".", "--jobs", "2", "--sandbox", "optional"]
    return run(course, "grasp_edu.cli", "grade", "hw1", "submitted", *options)


def scores(course: Path, column: str) -> dict[str, float]:
    with (course / "grades.csv").open(encoding="utf-8") as sheet:
        return {row[column]: round(float(row["score"]), 2) for row in csv.DictReader(sheet)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    scale = parser.parse_args().scale
    put_scripts_on_path()
    with tempfile.TemporaryDirectory() as scratch:
        stock, ours = (make_course(Path(scratch, name), STUDENTS) for name in ("stock", "ours"))
        run(stock, "nbgrader", "generate_assignment", "hw1")
        baseline = sum(run(stock, "nbgrader", step, "hw1")[0] for step in ("autograde", "generate_feedback"))
        seconds, memory = grade(ours)
        run(stock, "nbgrader", "export")
        if scores(ours, "student") != scores(stock, "student_id"):
            raise RuntimeError("The marks differ from nbgrader's.")
        print(
            f"{STUDENTS} submissions, with the same marks: grade {seconds:.1f} s, nbgrader {baseline:.0f} s: "
            f"{baseline / seconds:.1f} times faster. A rerun takes {grade(ours)[0]:.0f} s.",
            flush=True,
        )
        if scale:
            longer, more = grade(make_course(Path(scratch, "large"), 10 * STUDENTS))
            print(
                f"{10 * STUDENTS} submissions: {longer:.0f} s, {longer / seconds:.1f} times as long. "
                f"Largest process {more / 1024:.0f} MB, against {memory / 1024:.0f} MB."
            )


if __name__ == "__main__":
    main()
