"""The command that opens a student's copy of the course in JupyterLab."""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import Protocol

from ..course.commands import course_command
from ..course.copy_record import MANIFEST
from ..course.launch import open_lab, takes_a_value
from ..course.own_copy import check_new_copy, find_copy, last_copy, remember_copy, started_hand_out
from ..course.workspace import NEWS, copy_course

PASSED_ON = "Other options go to JupyterLab, such as --no-browser or --port 9000."
_OWN_OPTIONS = ("--copy-only", "--from", "-h", "--help")


class Commands(Protocol):
    """What `ArgumentParser.add_subparsers` returns, for which argparse has no public name."""

    def add_parser(self, name: str, *, help: str, epilog: str = ...) -> argparse.ArgumentParser: ...


def add_commands(commands: Commands) -> None:
    lab = commands.add_parser("lab", help="open your own copy of the course", epilog=PASSED_ON)
    lab.add_argument(
        "dir", nargs="?", type=Path, help="its folder (default: the copy you are in, or my-course)"
    )
    lab.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="SOURCE",
        help="the folder or zip that your teacher posted, which is then remembered",
    )
    lab.add_argument("--copy-only", action="store_true", help="copy the course, and do not open it")
    lab.set_defaults(run=_lab)


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Separate JupyterLab's options from ours. argparse would take the 9000 of --port 9000 for DIR."""
    if words[:1] not in (["lab"], ["teach"]):
        return words, []
    own: list[str] = words[:1]
    passed: list[str] = []
    for before, word in pairwise(words):
        is_value = not word.startswith("-") and passed[-1:] == [before] and takes_a_value(before)
        is_theirs = word.startswith("-") and word.partition("=")[0] not in _OWN_OPTIONS
        if is_value or is_theirs:
            passed.append(word)
        else:
            own.append(word)
    return own, passed


def _lab(arguments: argparse.Namespace) -> int:
    folder, hand_out = (arguments.dir or find_copy()).expanduser(), started_hand_out()
    # A copy that has lost its record still has its lessons.
    is_new = not any((folder / name).exists() for name in (MANIFEST, "lessons"))
    if is_new:
        check_new_copy(folder)
    earlier_copy = last_copy()
    report = copy_course(folder, arguments.source.expanduser() if arguments.source else hand_out)
    if hand_out:
        remember_copy(folder)
    if report.unreachable:
        print(f"Your work is in {folder}, as you left it. No updates could be fetched: {report.unreachable}")
        print("If the course has moved, run:", course_command("lab", folder, "--from", "SOURCE"), flush=True)
    else:
        refreshed = len(report.refreshed) + len(report.merged)
        print(
            f"Your course is in {folder}: {len(report.added)} files added, {refreshed} refreshed, "
            f"{len(report.kept)} kept as you edited them.",
            *report.news,
            sep="\n",
            flush=True,
        )
    if hand_out and is_new and earlier_copy:
        command = course_command("lab", earlier_copy)
        print(f"This copy is new, and will open from now on. To go back to your work: {command}", flush=True)
    elif hand_out and is_new and not arguments.dir:
        command = course_command("lab", "FOLDER")
        print(f"This copy is new. If you have work in another copy, name that once: {command}", flush=True)
    if not arguments.copy_only:
        # JupyterLab's log soon pushes the news out of the terminal.
        page = NEWS if report.news else report.first_lesson
        open_lab(folder, arguments.for_jupyter, teacher=False, page=page)
    return 0
