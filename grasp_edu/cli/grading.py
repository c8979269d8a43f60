"""The commands that grade a class, and add up its term."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path


def add_commands(commands: argparse._SubParsersAction) -> None:
    grade = commands.add_parser("grade", help="grade a class, and write its marks and feedback")
    add = grade.add_argument
    add("assignment", metavar="ASSIGNMENT", help="a folder in solutions/, such as hw1")
    add("path", type=Path, metavar="PATH", help="the submissions: a folder, or a zip from Canvas or Moodle")
    add("words", nargs="*", metavar="PATH", help="late or new copies, which replace those before")
    add("--out", type=Path, metavar="DIR", help="where the results go (default: grades/ASSIGNMENT)")
    sheet = grade.add_mutually_exclusive_group().add_argument
    sheet("--canvas", type=Path, metavar="CSV", help="the gradebook that you exported from Canvas")
    sheet("--moodle", type=Path, metavar="CSV", help="the grading worksheet that you downloaded from Moodle")
    add("--column", metavar="HEADER", help="that sheet's column for the marks, if it is not found")
    add("--encoding", metavar="NAME", help="that sheet's encoding, if not Unicode or Windows-1252")
    add("--timeout", type=int, default=30, metavar="SECONDS", help="for each cell (default: 30)")
    add("--memory", type=int, default=2000, metavar="MB", help="for each submission (default: 2000)")
    add("--jobs", type=int, metavar="N", help="submissions to run at once (default: one a core, up to 8)")
    add("--regrade", action="store_true", help="run unchanged submissions again too")
    add(
        "--sandbox",
        choices=["ask", "require", "optional"],
        default="ask",
        help="if it cannot start: ask at a terminal (the default), stop, or go on without it",
    )
    add(
        "--lessons-url",
        default="http://localhost:8888/lab/tree/lessons",
        metavar="URL",
        help="where feedback links to the lessons (default: the student's own JupyterLab)",
    )
    add("--on-server", action="store_true", help=argparse.SUPPRESS)
    grade.set_defaults(run=_grade)

    totals = commands.add_parser("totals", help="write the term's marks, one row a student")
    totals.add_argument(
        "--out", type=Path, default="grades/totals.csv", metavar="CSV", help="default: %(default)s"
    )
    totals.set_defaults(run=_totals)


def _grade(arguments: argparse.Namespace) -> int:
    # nbformat's validator would take seconds to build this optional parser, which it never uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from ..course.grading.command import Options, grade

    arguments.later = [Path(word) for word in arguments.words]
    try:
        grade(Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)}))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on from here.", file=sys.stderr)
        return 130
    return 0


def _totals(arguments: argparse.Namespace) -> int:
    from ..course.files import find_masters
    from ..course.totals import write_totals

    write_totals(find_masters(), arguments.out.expanduser())
    return 0
