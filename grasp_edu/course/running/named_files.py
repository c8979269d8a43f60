"""The files that a student's cells name, such as "bracket.stl", and whether the marker will find them."""

import ast
import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import PureWindowsPath

from .align import Step
from .outcome import Note
from .python_source import statements

# What Canvas, or a browser, adds to the name of a file that it has seen before.
_RENAMING = r"(?:-\d{1,3}| ?\(\d+\)|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_RENAMED = re.compile(rf"(.+?){_RENAMING}+(\.\w+)")
_FILE_NAME = re.compile(r"(?!\w+://)[^\n\0]{0,300}[^\n\0/\\]\.\d?[A-Za-z]\w{1,4}")


def named_files(steps: Iterable[Step]) -> list[str]:
    """Each text in the student's own code that could be a file's name or path."""
    return list(dict.fromkeys(name for step in steps for name in _names_in(step)))


def base_name(path: str) -> str:
    return PureWindowsPath(path).name  # which splits at either kind of slash


def is_elsewhere(path: str) -> bool:
    """Whether a path leads out of the notebook's folder, on any system."""
    read = PureWindowsPath(path)
    return bool(read.anchor) or ".." in read.parts or read.parts[0] == "~"


def with_files_found(steps: list[Step], files: Collection[str], notes: list[Note]) -> list[Step]:
    """Replace each path that does not exist by the path of the handed-in file that has the same name.

    A platform drops folders and renames files, and a laptop may not care about capitals.
    """
    found = {}
    for name in named_files(steps):
        if name.removeprefix("./") in files or not (alike := _alike(name, files)):
            continue
        found[name] = alike[0]
        where = ", a path on another computer," if is_elsewhere(name) else ""
        rivals = f" It could also be {', '.join(alike[1:4])}." if alike[1:] else ""
        notes.append(Note(f"For {name}{where} {alike[0]} was read.{rivals}", review=bool(where or rivals)))
    return [_renamed(step, found) for step in steps]


def under_first_names(files: dict[str, bytes], code: str, notes: list[Note]) -> dict[str, bytes]:
    """Give helpers-1.py its old name too, since the notebook still imports helpers."""
    newest: dict[str, str] = {}
    for name in sorted(files, key=numbers_in):
        if (match := _RENAMED.fullmatch(name)) and match[1] in code and name not in code:
            newest[match[1] + match[2]] = name
    for first, name in newest.items():
        if first not in files:
            notes.append(Note(f"{name} was read as {first}."))
        elif files[first] != files[name]:
            notes.append(Note(f"{first} was used, and {name} differs from it.", review=True))
    return {first: files[name] for first, name in newest.items() if first not in files}


def unread_files(steps: list[Step], errors: Iterable[str], files: Collection[str]) -> list[Note]:
    """A note for each file that a failed cell complains of. All that follows may depend on it."""
    complaints = "\n".join(error.partition("at the line `")[0] for error in errors)
    notes = []
    for name in (name for name in named_files(steps) if base_name(name) in complaints):
        base = base_name(name)
        if name.removeprefix("./") in files:
            text = f"{name} is there, but the cell that reads it fails."
        elif is_elsewhere(name):
            text = path_advice(name)
        else:
            text = f"The notebook reads {name}, which is not with it. Hand in {base} beside the notebook."
        notes.append(Note(text, review=True))
    return notes[:5]


def path_advice(path: str) -> str:
    return (
        f"The notebook reads {path}, which the marker's computer does not have. "
        f'Put the file beside the notebook, call it just "{base_name(path)}", and hand in both.'
    )


def _names_in(step: Step) -> Iterator[str]:
    if step.cell.is_code and not (step.slot and step.slot.is_fixed):
        for node in (node for top in statements(step.cell.source) for node in ast.walk(top)):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and _FILE_NAME.fullmatch(text) and base_name(text):
                yield text


def _alike(name: str, files: Collection[str]) -> list[str]:
    """The files that have this name, or else a renamed version of it. The latest comes first."""
    stem, _, suffix = base_name(name).rpartition(".")
    words = "[ _+]".join(map(re.escape, re.split("[ _+]", stem)))
    for added in ("", f"{_RENAMING}+"):
        pattern = re.compile(rf"{words}{added}\.{suffix}", re.IGNORECASE)
        if alike := [file for file in files if pattern.fullmatch(base_name(file))]:
            return sorted(alike, key=numbers_in, reverse=True)
    return []


def numbers_in(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", name)]


def _renamed(step: Step, found: dict[str, str]) -> Step:
    source = step.cell.source
    for name in found.keys() & _names_in(step):
        doubled = name.replace("\\", "\\\\")
        for start, text, quote in itertools.product(("r", "R", ""), (name, doubled), "\"'"):
            source = source.replace(start + quote + text + quote, repr(found[name]))
    return replace(step, cell=replace(step.cell, source=source))
