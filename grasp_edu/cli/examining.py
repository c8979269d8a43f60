"""The command that sets an exam."""

import argparse
from pathlib import Path

from ..course.files import find_checkout, material_root
from ..errors import GraspError
from .opening import Commands

_SHORTEST_SAFE_SEED = 16


def add_commands(commands: Commands) -> None:
    exam = commands.add_parser("exam", help="write printable exam papers, and their key")
    exam.add_argument(
        "--through", required=True, metavar="NAME", help="the last assignment or lesson covered"
    )
    exam.add_argument("--versions", required=True, type=int, metavar="N", help="how many different papers")
    exam.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write them in")
    exam.add_argument(
        "--minutes", type=int, default=60, help="the longest that a paper may take (default: 60)"
    )
    exam.add_argument(
        "--seed", help="the seed in an earlier key, to repeat its papers (default: a new secret)"
    )
    exam.set_defaults(run=_exam)


def _exam(arguments: argparse.Namespace) -> int:
    from ..course.exam import KEY, drilled_lessons, set_exam, write_exam
    from ..course.handing_out.folder import check_private
    from ..course.outline import read_outline

    course, folder = _course(), arguments.out.expanduser()
    check_private(folder)
    lessons = drilled_lessons(course, read_outline(course).through(arguments.through).lessons)
    exam = set_exam(arguments.through, lessons, arguments.versions, arguments.minutes, arguments.seed)
    print(
        f"Each paper has {len(exam.papers[0])} problems, and takes about {exam.minutes} minutes.", flush=True
    )
    write_exam(exam, folder)
    print(f"The papers are in {folder}. Open each in a browser, and print it.")
    print(f"Keep {folder / KEY} from students: it holds the answers and the seed.")
    if len(exam.seed) < _SHORTEST_SAFE_SEED:
        print("That seed is short enough to guess. For a real exam, leave out --seed.")
    return 0


def _course() -> Path:
    """An exam needs no masters, so an installed package will do."""
    try:
        return find_checkout()
    except GraspError:
        return material_root()
