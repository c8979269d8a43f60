"""The commands that prepare what students get."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..course.commands import course_command
from ..course.files import find_checkout
from ..course.hub.site import is_class_server
from ..course.new_assignment import start_assignment
from ..course.outline import OUTLINE, Outline, read_outline
from ..errors import GraspError
from .opening import Commands

if TYPE_CHECKING:
    from ..course.handing_out.contents import HandOut
    from ..course.handing_out.sheets import Sheets


def add_commands(commands: Commands) -> None:
    release = commands.add_parser("release", help="regenerate exercises/, or hand out the course so far")
    release.add_argument("--through", metavar="NAME", help="the last assignment or lesson to hand out")
    release.add_argument("--to", type=Path, metavar="DIR", help="the folder to hand out, made or updated")
    release.add_argument("--withdraw", action="store_true", help="take out of DIR whatever comes after NAME")
    release.add_argument("--check", action="store_true", help="only say whether exercises/ or DIR is current")
    release.set_defaults(run=_release)

    new = commands.add_parser("new", help="start an assignment of your own, from a working one")
    new.add_argument("name", metavar="NAME", help="its folder in solutions/, such as quiz1")
    new.set_defaults(run=_new)


def _release(arguments: argparse.Namespace) -> int:
    from ..course.release import release

    if arguments.through is not None or arguments.to or arguments.withdraw:
        return _hand_out(arguments)
    report = release(find_checkout(), write=not arguments.check)
    changed = [*map(str, report.recorded), *(f"exercises/{name.as_posix()}" for name in report.changed)]
    for path in changed:
        out_of_date = f"{path} is out of date. Run: {course_command('release')}"
        print(out_of_date if arguments.check else f"Wrote {path}")
    for name in report.strays:
        print(f"exercises/{name.as_posix()} has no master in solutions/. Move it or delete it.")
    if not changed and not report.strays:
        print("exercises/ is up to date.")
    return int(arguments.check and bool(changed or report.strays))


def _hand_out(arguments: argparse.Namespace) -> int:
    from ..course.handing_out.contents import already_out, gather, outline_of
    from ..course.handing_out.folder import check_folder, record_release_time, update_folder

    if not (arguments.through and arguments.to):
        example = course_command("release", "--through", "hw1", "--to", "DIR")
        raise GraspError(f"--through and --to go together, as in: {example}")
    checkout, folder, write = find_checkout(), arguments.to.expanduser(), not arguments.check
    check_folder(folder, checkout)
    whole = read_outline(checkout)
    asked = whole.through(arguments.through)
    staying = set() if arguments.withdraw else already_out(folder)
    so_far = outline_of(whole, {*asked.lessons, *asked.assignments, *staying})
    hand_out = gather(checkout, folder, whole, so_far, write=write)
    report = update_folder(folder, hand_out.files, write=write)
    if write:
        record_release_time(folder, report)

    verb = "were" if write else "would be"
    print(f"In {folder}, {len(report.written)} files {verb} written and {len(report.withdrawn)} withdrawn.")
    _describe_contents(hand_out, whole, so_far)
    beyond = [
        name for name in so_far.lessons + so_far.assignments if name not in asked.lessons + asked.assignments
    ]
    _list("These later ones were out already, and stay unless you add --withdraw", beyond)
    _list("Withdrawn", [name for name in report.withdrawn if not name.startswith("library/")])
    if write:
        _describe_sheets(hand_out.sheets, checkout)
    if any(name.startswith("library/") for name in report.written) and not is_class_server():
        print("The library has changed. Students get it when they next run the hand-out's start.py.")
    for name in report.in_the_way:
        print(f"Your own {name} stays. For students to get the released one, delete it and run this again.")
    for name in report.left:
        print(f"{name} is no longer released, but you edited it, so it stays. Students can still read it.")
    for name in hand_out.held_back:
        print(
            f"A released notebook needs {name}, which waits for the lesson that it is named after. "
            "Move it to a shared folder such as lessons/data/, correct its path, and run this again."
        )
    # A teacher may well prefer their own README.
    is_incomplete = hand_out.held_back or report.left or set(report.in_the_way) - {"README.md"}
    return int(bool(is_incomplete or (arguments.check and (report.written or report.withdrawn))))


def _describe_contents(hand_out: "HandOut", whole: Outline, so_far: Outline) -> None:
    _list("Lessons", so_far.lessons or ["none"])
    _list("Assignments", so_far.assignments or ["none"])
    _list("Files that they use or link to", hand_out.companions)
    _list("Left out, since nothing that is released uses them or links to them", hand_out.left_out)
    named = {*hand_out.companions, *hand_out.left_out}
    unlisted = [name for name in whole.unlisted.lessons if f"lessons/{name}.ipynb" not in named]
    _list(f"Left out, since {OUTLINE} does not list them", [*unlisted, *whole.unlisted.assignments])


def _describe_sheets(sheets: "Sheets", checkout: Path) -> None:
    from ..problems.printable import SECRET_FILE

    _list("These sheets were first handed out with public numbers, and keep them", sheets.public)
    _list("These sheets now have numbers from your secret", sheets.first_drawn)
    if sheets.first_drawn:
        print(f"The secret is in {checkout / SECRET_FILE}. Keep a backup, since grading needs it.")


def _list(heading: str, names: Sequence[str]) -> None:
    if names:
        print(f"{heading}: {', '.join(names)}")


def _new(arguments: argparse.Namespace) -> int:
    checkout = find_checkout()
    for path in start_assignment(checkout, arguments.name):
        print(f"Wrote {path.relative_to(checkout).as_posix()}")
    print(f"{arguments.name} comes last in {OUTLINE}. Move it there to the unit that it belongs to.")
    print(f"To edit it, run: {course_command('teach')}")
    print(f"Then, to write the students' copy, run: {course_command('release')}")
    return 0
