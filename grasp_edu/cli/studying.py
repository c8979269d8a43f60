"""A student's commands: check, progress and doctor."""

import argparse
import os
import textwrap
from pathlib import Path

from ..course.commands import course_command
from ..course.copy_record import enclosing_copy
from ..course.deadlines import deadline, late_rule
from ..course.doctor import examine
from ..course.library import lacks_library
from ..course.own_copy import find_copy
from ..course.source import Source
from ..course.workspace import released_course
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
    course = released_course(enclosing_copy(path.parent) or _nearest_copy())
    _mention_library(course)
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
    print(f"The file to hand in: {path.resolve()}")
    return 0 if all(passes) else 1


def _print_labelled(label: str, text: str) -> None:
    indent = " " * _LABEL_WIDTH
    print(textwrap.fill(text, 100, initial_indent=label.ljust(_LABEL_WIDTH), subsequent_indent=indent))


def _progress(arguments: argparse.Namespace) -> int:
    from ..course.progress import progress_in

    course = released_course(_own_copy(arguments))
    _mention_library(course)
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
    healthy = True
    for subject, problems in examine(_own_copy(arguments)):
        print(f"{'PROBLEM' if problems else 'ok':8}{subject}")
        for problem in problems:
            print(f"        {problem.cause}\n        Fix: {problem.fix}")
        healthy = healthy and not problems
    if healthy:
        print("No problem found. If a demo is only a picture, run the lesson's cells down to it.")
    return 0 if healthy else 1


def _mention_library(course: Source) -> None:
    if lacks_library(course):
        doctor = course_command("doctor")
        print(f"note   Your teacher's library differs from yours, so checks may fail. Run: {doctor}")


def _homework(named: Path) -> Path:
    """The notebook itself, given its file, its folder or its name."""
    if named.is_file():
        return named
    folders = [named, _nearest_copy() / "exercises" / named.stem] if len(named.parts) == 1 else [named]
    notebooks = (folder / f"{folder.resolve().name}.ipynb" for folder in folders)
    return next((notebook for notebook in notebooks if notebook.is_file()), named)


def _own_copy(arguments: argparse.Namespace) -> Path:
    return arguments.dir.expanduser() if arguments.dir else _nearest_copy()


def _nearest_copy() -> Path:
    """From inside the copy, as in JupyterLab's terminal, a relative path keeps the messages short."""
    folder = find_copy()
    return Path(os.path.relpath(folder)) if Path.cwd().is_relative_to(folder) else folder
