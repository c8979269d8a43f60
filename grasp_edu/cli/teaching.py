"""The command that opens the teacher's originals in JupyterLab."""

import argparse

from ..course.files import find_checkout
from ..course.launch import open_lab
from ..course.outline import read_outline
from ..errors import GraspError
from .opening import PASSED_ON, Commands


def add_commands(commands: Commands) -> None:
    teach = commands.add_parser(
        "teach", help="open the originals, with masters and Formgrader", epilog=PASSED_ON
    )
    teach.set_defaults(run=_teach)


def _teach(arguments: argparse.Namespace) -> int:
    checkout = find_checkout()
    try:
        lessons = [f"lessons/{name}.ipynb" for name in read_outline(checkout).lessons]
    except GraspError as error:  # JupyterLab is where they will fix it
        print(error, flush=True)
        lessons = []
    open_lab(checkout, arguments.for_jupyter, teacher=True, page=next(iter(lessons), None))
    return 0
