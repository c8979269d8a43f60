"""The commands that grade a class, decide its marks, and add up its term."""

import argparse
import gc
import sys
from dataclasses import fields
from pathlib import Path

from ..errors import GraspError
from .opening import Commands


def add_commands(commands: Commands) -> None:
    _add_grade(commands.add_parser("grade", help="grade a class, and write its marks and feedback"))
    _add_mark(commands.add_parser("mark", help="set, excuse or accept one student's mark, or undo that"))
    _add_enrol(commands.add_parser("enrol", help="add a roster to the class, or list or correct the class"))
    totals = commands.add_parser("totals", help="write the term's marks, one row a student")
    totals.add_argument(
        "--out", type=Path, default="grades/totals.csv", metavar="CSV", help="default: %(default)s"
    )
    totals.set_defaults(run=_totals)


def _add_grade(grade: argparse.ArgumentParser) -> None:
    add = grade.add_argument
    add("assignment", metavar="ASSIGNMENT", help="a folder in solutions/, such as hw1")
    add(
        "words",
        nargs="*",
        metavar="PATH",
        help="a folder of submissions, or a zip from Canvas or Moodle. Those of earlier runs are remembered.",
    )
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="where the results go (default: as last time, or grades/ASSIGNMENT)",
    )
    export = grade.add_mutually_exclusive_group().add_argument
    export("--canvas", type=Path, metavar="CSV", help="the gradebook that you exported from Canvas")
    export("--moodle", type=Path, metavar="CSV", help="the grading worksheet that you downloaded from Moodle")
    add("--groups", type=Path, metavar="CSV", help="who is in which group, as Canvas exports it")
    add(
        "--use-copy",
        action="append",
        default=[],
        metavar="STUDENT",
        help='count the copy in PATH for this student, or for "all", even if a newer one is known',
    )
    add("--column", metavar="HEADER", help="the export's column for the marks, if it is not found")
    add("--encoding", metavar="NAME", help="the export's encoding, if not Unicode or Windows-1252")
    add("--timeout", type=int, metavar="SECONDS", help="for each cell (default: as last time, or 30)")
    add("--memory", type=int, metavar="MB", help="for each submission (default: as last time, or 2000)")
    add("--jobs", type=int, metavar="N", help="submissions to run at once (default: one a core, up to 8)")
    add("--regrade", action="store_true", help="run unchanged submissions again too")
    add(
        "--sandbox",
        choices=["ask", "require", "optional"],
        default="ask",
        help="if it cannot start: ask at a terminal and otherwise stop (the default), always stop, or go on",
    )
    add(
        "--lessons-url",
        metavar="URL",
        help="where feedback links to the lessons (default: the student's own JupyterLab)",
    )
    add("--on-server", action="store_true", help=argparse.SUPPRESS)
    grade.set_defaults(run=_grade)


def _add_mark(mark: argparse.ArgumentParser) -> None:
    add = mark.add_argument
    add("assignment", metavar="ASSIGNMENT", help="such as hw1")
    add("student", metavar="STUDENT", help="a login, an email address, a name, or an id from grades.csv")
    add("words", nargs="*", metavar="SCORE", help="the score that counts. No late penalty is taken from it.")
    add("--excused", action="store_true", help="leave this assignment out of the student's total")
    add("--accept", action="store_true", help="close a review, and keep the mark as it is")
    add(
        "--handed-in",
        metavar="TIME",
        help='when the work came, such as "2027-02-07 10:30", for the late rule',
    )
    add("--undo", action="store_true", help="remove what you have decided about this mark")
    add("--reason", default="", metavar="TEXT", help="why, for your own record. Students do not see it.")
    mark.set_defaults(run=_mark)


def _add_enrol(enrol: argparse.ArgumentParser) -> None:
    add = enrol.add_argument
    add("words", nargs="*", metavar="ROSTER", help="a list of logins or addresses, or a platform's export")
    add("--encoding", metavar="NAME", help="the roster's encoding, if not Unicode or Windows-1252")
    add(
        "--same", nargs=2, action="append", default=[], metavar="STUDENT", help="two rows that are one person"
    )
    add("--drop", action="append", default=[], metavar="STUDENT", help="someone who has left the course")
    add("--undo", action="append", default=[], metavar="STUDENT", help="undo --same or --drop")
    enrol.set_defaults(run=_enrol)


def _grade(arguments: argparse.Namespace) -> int:
    from ..course.running.bubblewrap import start_compiling_package

    start_compiling_package()  # on another core, while nbgrader loads
    # Importing makes many objects and no garbage, so the collector would only waste time on them.
    gc.disable()
    try:
        from ..course.grading.command import Options, grade
    finally:
        gc.enable()

    arguments.paths = _paths(arguments)
    try:
        grade(Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)}))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on from here.", file=sys.stderr)
        return 130
    return 0


def _mark(arguments: argparse.Namespace) -> int:
    from ..course.grading.deciding import MarkRequest, mark

    if len(arguments.words) > 1:
        raise GraspError(
            "Give one score. Put quotes around a name, a time or a reason that has spaces in it."
        )
    arguments.score = arguments.words[0] if arguments.words else None
    mark(MarkRequest(**{field.name: getattr(arguments, field.name) for field in fields(MarkRequest)}))
    return 0


def _enrol(arguments: argparse.Namespace) -> int:
    from ..course.grading.deciding import enrol

    enrol(_paths(arguments), arguments.encoding, arguments.same, arguments.drop, arguments.undo)
    return 0


def _totals(arguments: argparse.Namespace) -> int:
    from ..course.grading.deciding import totals

    totals(arguments.out.expanduser())
    return 0


def _paths(arguments: argparse.Namespace) -> list[Path]:
    return [Path(word).expanduser() for word in arguments.words]
