"""Writing a command for someone to paste, so that bash, zsh and PowerShell all read it alike."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path, PurePath

from .installing import SCRIPT_VARIABLE

# This is looked up at once, because some commands put the environment on their own PATH.
_IS_ON_PATH = shutil.which("grasp-edu") is not None
_PLAIN = re.compile(r"[\w./:+-][\w./:+=-]*", re.ASCII)
# PowerShell takes typographic quotation marks for plain ones.
_APOSTROPHES = re.compile("(['‘’‚‛]+)")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["“”„$`\\]|!(?!=)')


def course_command(*words: str | PurePath) -> str:
    """A grasp-edu command, in the form that works in the terminal from which this process was started."""
    if script := os.environ.get(SCRIPT_VARIABLE):
        usual = "py" if sys.platform == "win32" else "python3"
        nearby = Path(script).parent == Path.cwd()
        return command_line(
            usual if shutil.which(usual) else "python", "start.py" if nearby else Path(script), *words
        )
    program = "grasp-edu" if _IS_ON_PATH else Path(sysconfig.get_path("scripts"), "grasp-edu")
    return command_line(program, *words)


def python_command(module: str, *words: str | PurePath) -> str:
    """Run a module, such as pip, with the course's own Python."""
    return command_line(Path(sys.executable), "-m", module, *words)


def command_line(program: str | PurePath, *words: str | PurePath) -> str:
    """Pass each path as a path object. Only a path may hold both an apostrophe and a character such as $.

    >>> print(command_line(Path("/my tools/python"), "-m", "pip", "install", "numpy>=2"))
    /"my tools/python" -m pip install "numpy>=2"
    """
    first = _quoted_path(program) if isinstance(program, PurePath) else program
    return " ".join([first, *map(_argument, words)])


def _argument(word: str | PurePath) -> str:
    # Windows accepts forward slashes, which need no quoting in any shell.
    text = word.as_posix() if isinstance(word, PurePath) else word
    if _PLAIN.fullmatch(text):
        return text
    if isinstance(word, PurePath) and _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return _quoted_path(word)
    return _quoted(text)


def _quoted_path(path: PurePath) -> str:
    """Quote a path after its first slash.

    PowerShell takes a word that begins with a quotation mark for a string. It does not run such a word
    as a program, and does not join it to a quoted part that follows.
    """
    text = path.as_posix() if path.anchor else f"./{path.as_posix()}"
    if _PLAIN.fullmatch(text):
        return text
    head, slash, rest = text.partition("/")
    return head + slash + _quoted(rest)


def _quoted(text: str) -> str:
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    parts = filter(None, _APOSTROPHES.split(text))
    return "".join(f'"{part}"' if _APOSTROPHES.match(part) else f"'{part}'" for part in parts)
