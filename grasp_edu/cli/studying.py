"""A student's commands: check, progress and doctor."""

import argparse
import os
import textwrap
from pathlib import Path

from ..course.attempts import Attempts
from ..course.commands import course_command
from ..course.copy_record import MANIFEST, enclosing_copy
from ..course.deadlines import deadline, late_rule
from ..course.doctor import examine
from ..course.library import lacks_library
from ..course.outline import OUTLINE
from ..course.own_copy import find_copy, started_hand_out
from ..course.source import Source
from ..course.workspace import copy_course, released_course
from ..errors import GraspError
from .opening import Commands

_LABEL_WIDTH = 7


def add_commands(commands: Commands) -> None:
    check = commands.add_parser("check", help="run a homework's visible checks, as the marker will")
    check.add_argument("notebook", type=Path, help="its file, or its name in your copy, such as hw1")
    check.set_defaults(run=_check)

    progress = commands.add_parser("progress", help="show which homework checks pass, and what to do next")
    progress.set_defaults(run=_progress)
    doctor = commands.add_parser("doctor", help="look for a broken set-up, and say how to fix it")
    doctor.set_defaults(run=_doctor)
    for command in (progress, doctor):
        command.add_argument(
            "dir", nargs="?", type=Path, help="your copy (default: the one you are in, or my-course)"
        )
    for command in (check, progress):
        command.add_argument(
            "--timeout", type=int, default=30, metavar="SECONDS", help="for each cell (default: 30)"
        )


def _check(arguments: argparse.Namespace) -> int:
    from ..course.check import report_on

    path = _homework(arguments.notebook.expanduser())
    folder = enclosing_copy(path.parent) or _nearest_copy()
    course = released_course(folder)
    _mention_updates(folder, course)
    report = report_on(path, arguments.timeout, course)
    for note in report.file_faults + report.notes:
        _print_labelled("note", note)
    for result in report.results:
        print(f"{result.verdict:{_LABEL_WIDTH}}{result.name}")
        if result.failure:
            _print_labelled("", result.failure[:2000])
    passes = [result.failure is None for result in report.checks]
    still = f" Still to write: {', '.join(report.unwritten)}." if report.unwritten else ""
    print(f"{sum(passes)} of {len(passes)} checks pass.{still}")
    if report.files:
        print(f"The notebook names these files, so hand them in too: {', '.join(report.files)}")
    if due := deadline(course, report.assignment):
        print(f"{report.assignment} {due}. {late_rule(course)}".strip())
    _say_what_to_hand_in(path.resolve(), report.assignment, folder.resolve(), course)
    return 0 if all(passes) else 1


def _say_what_to_hand_in(path: Path, assignment: str, folder: Path, course: Source) -> None:
    homework = f"exercises/{assignment}/{assignment}.ipynb"
    if homework in course.files and (folder / homework).is_file():
        top = path.parent.parent.parent
        if path == top / homework and (top / OUTLINE).is_file():
            print(
                f"This file is the course's original, which an update replaces. Yours is {folder / homework}"
            )
            return
        for other in Attempts(folder, course).at(homework):
            if other != path and other.read_bytes() != path.read_bytes():
                print(f"You also have work on {assignment} in {other}, which was not checked.")
    print(f"The file to hand in: {path}")


def _print_labelled(label: str, text: str) -> None:
    indent = " " * _LABEL_WIDTH
    print(textwrap.fill(text, 100, initial_indent=label.ljust(_LABEL_WIDTH), subsequent_indent=indent))


def _progress(arguments: argparse.Namespace) -> int:
    from ..course.progress import progress_in

    course = released_course(_own_copy(arguments))
    _mention_updates(_own_copy(arguments), course)
    next_step = None
    for homework in progress_in(_own_copy(arguments), arguments.timeout):
        due = f" (it {homework.deadline})" if homework.deadline else ""
        print(f"{homework.name:5} {homework.summary}{due}", flush=True)
        next_step = next_step or homework.next_step
    if rule := late_rule(course):
        print(rule)
    print(f"\nNext: {next_step or 'hand in your work. You have finished the course so far.'}")
    return 0


def _doctor(arguments: argparse.Namespace) -> int:
    if arguments.dir and not _own_copy(arguments).is_dir():
        raise GraspError(f"{arguments.dir} is not a folder. Name the folder of your copy of the course.")
    healthy = True
    for subject, problems in examine(_own_copy(arguments)):
        print(f"{'PROBLEM' if problems else 'ok':8}{subject}")
        for problem in problems:
            print(f"        {problem.cause}\n        Fix: {problem.fix}")
        healthy = healthy and not problems
    if healthy:
        print("No problem found. If a demo is only a picture, run the lesson's cells down to it.")
    return 0 if healthy else 1


def _mention_updates(folder: Path, course: Source) -> None:
    """Only `lab` updates the copy, but a student may run another command first in a new hand-out."""
    hand_out = started_hand_out()
    if hand_out and (folder / MANIFEST).is_file() and copy_course(folder, hand_out, write=False).changed:
        start = course_command("lab", folder)
        print(
            f"note   This hand-out has files or corrections that your copy lacks. To get them, run: {start}"
        )
    elif lacks_library(course):
        doctor = course_command("doctor")
        print(f"note   Your teacher's library differs from yours, so checks may fail. Run: {doctor}")


def _homework(named: Path) -> Path:
    """The notebook itself, given its file, its folder or its name."""
    if named.is_file():
        return named
    inside = named / f"{named.resolve().name}.ipynb"
    if inside.is_file():
        return inside
    if len(named.parts) != 1:
        return named
    folder = _nearest_copy()
    course = released_course(folder)
    homework = f"exercises/{named.stem}/{named.stem}.ipynb"
    path = Attempts(folder, course).main_notebook(homework) if homework in course.files else folder / homework
    if path.is_file():
        return path
    present = ", ".join(Path(name).stem for name in course.homework if (folder / name).is_file())
    choices = f" Your copy has {present}." if present else ""
    raise GraspError(
        f"There is no file or homework named {named}.{choices} "
        f"To get new or missing homework, run: {course_command('lab')}"
    )


def _own_copy(arguments: argparse.Namespace) -> Path:
    return arguments.dir.expanduser() if arguments.dir else _nearest_copy()


def _nearest_copy() -> Path:
    """From inside the copy, as in JupyterLab's terminal, a relative path keeps the messages short."""
    folder = find_copy()
    return Path(os.path.relpath(folder)) if Path.cwd().is_relative_to(folder) else folder
