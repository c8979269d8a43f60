"""The grasp-edu command. Each module beside this one adds a group of commands, in its `add_commands`.

A command imports what is slow to load only when it runs, so that the others start quickly.
"""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from ..course.library import is_teachers_library
from ..errors import GraspError
from . import opening, studying

# A library that a teacher hands out does not have these modules.
_TEACHERS_GROUPS = ("teaching", "releasing", "grading", "examining", "serving")
_TEACHERS_COMMANDS = ("teach", "release", "new", "enrol", "grade", "mark", "totals", "exam", "hub")


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0 for success, 1 for a check that fails, 2 for bad input, and 130 after Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # feedback has symbols that some consoles lack
    # Jupyter's jsonschema would spend seconds loading this check of a format that Jupyter never uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    own, for_jupyter = opening.split_options(list(sys.argv[1:] if argv is None else argv))
    if own and own[0] in _TEACHERS_COMMANDS and not is_teachers_library():
        print(
            f"grasp-edu: `{own[0]}` is a teacher's command, and this is the students' copy of the library, "
            "which has only `lab`, `check`, `progress` and `doctor`.",
            file=sys.stderr,
        )
        return 2
    parser = _parser()
    arguments, unknown = parser.parse_known_args(own, argparse.Namespace(for_jupyter=for_jupyter))
    # argparse stops filling a list of words at the first option, but a late copy is often added last.
    if unknown and ("words" not in arguments or any(word.startswith("-") for word in unknown)):
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if unknown:
        arguments.words = [*arguments.words, *unknown]
    try:
        return arguments.run(arguments)
    except GraspError as error:
        print(f"grasp-edu: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        return 0  # whatever was reading, such as head, has seen enough
    except OSError as error:
        print(
            f"grasp-edu: Cannot use {error.filename or 'a file'}: {error.strerror or error}. Check that "
            "it is there, that you may read and write it, and that the disk has room.",
            file=sys.stderr,
        )
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grasp-edu", description="A course on how robot fingers hold things."
    )
    parser.add_argument("--version", action="version", version=f"grasp-edu {version('grasp-edu')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    opening.add_commands(commands)
    studying.add_commands(commands)
    if is_teachers_library():
        for name in _TEACHERS_GROUPS:
            importlib.import_module(f"{__name__}.{name}").add_commands(commands)
    return parser
