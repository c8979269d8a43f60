"""What the class report's comparison finds in made-up classes, what it lists wrongly, and what it costs.

The thresholds were chosen on seed 0, which is therefore not used here.
"""

import shutil
import subprocess
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path

import nbformat

from grasp_edu.course.files import put_scripts_on_path
from grasp_edu.course.grading.copying.comparison import Author, Comparison
from grasp_edu.course.grading.master import Master, load_master
from grasp_edu.course.grading.saved_run import Record
from grasp_edu.course.running.findings import Finding

from .made_up_class import Answers, made_up_class

ROOT = Path(__file__).parents[1]
SEEDS = range(1, 11)


def listed_pairs(master: Master, students: list[Answers]) -> set[tuple[int, ...]]:
    comparison = Comparison(master, sorted(ROOT.glob("lessons/*.ipynb")))
    for number, answers in enumerate(students):
        findings = {cell: Finding(answer=text, answered=True) for cell, text in answers.items()}
        comparison.add(Author(str(number), ""), Record("", findings={"hw1": findings}))
    return {tuple(int(student.id) for student in pair.students) for pair in comparison.evidence()}


def accuracy(master: Master) -> None:
    planted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    false_alarms = []
    for seed in SEEDS:
        made = made_up_class(seed)
        listed = listed_pairs(master, made.students)
        planted.update(made.copies.values())
        found.update(kind for pair, kind in made.copies.items() if pair in listed)
        false_alarms.append(len(listed - set(made.copies)))
    print(f"{len(SEEDS)} made-up classes of 120")
    for kind, count in planted.items():
        print(f"  {kind:32} found {found[kind]:2}, missed {count - found[kind]:2}")
    print(f"  false alarms in each class: {false_alarms}")
    for size in (6, 24):
        classes = (made_up_class(seed, size, copies_of_each=0) for seed in SEEDS)
        print(
            f"False alarms in honest classes of {size}:",
            [len(listed_pairs(master, c.students)) for c in classes],
        )


def write_course(folder: Path, students: list[Answers]) -> None:
    shutil.copytree(ROOT / "solutions/hw1", folder / "solutions/hw1")
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    (folder / "class").mkdir()
    for number, answers in enumerate(students):
        notebook = nbformat.read(ROOT / "exercises/hw1/hw1.ipynb", 4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.id, cell.source)
        nbformat.write(notebook, folder / f"class/student{number:03}.ipynb")


def cost(master: Master) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_course(Path(folder), made_up_class(1, 24, copies_of_each=0).students)
        start = time.perf_counter()
        command = ["grasp-edu", "grade", "hw1", "class"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        baseline = time.perf_counter() - start
    print(f"Baseline, grading 24 students: {baseline:.1f} s")
    for size in (24, 120, 240, 500):
        made = made_up_class(1, size, copies_of_each=0)
        start = time.perf_counter()
        listed = listed_pairs(master, made.students)
        seconds = time.perf_counter() - start
        tracemalloc.start()
        listed_pairs(master, made.students)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"  comparing {size:3} honest: {seconds:.2f} s, {seconds / baseline:.3f} of the baseline, "
            f"{megabytes:.0f} MB at most, {len(listed)} false alarms"
        )


if __name__ == "__main__":
    put_scripts_on_path()
    hw1 = load_master(ROOT, "hw1")
    accuracy(hw1)
    cost(hw1)
