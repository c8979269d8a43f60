"""The namespace of a teacher's plain tests, which run in the student's process to reach their objects."""

import builtins
import contextlib
from collections.abc import Iterable
from typing import Any

from ..messages import NotebookNames

# A test may replace these to talk to the answer.
_CONSOLE = {"input", "print", "open"}


class PlainTestNames(dict[str, Any]):
    """Reads the student's names, except Python's own, the teacher's imports and what a test has defined.

    A test changes a student's name only if the teacher chose that name, as when it deletes one answer
    to see whether another calls it.
    """

    def __init__(self, student: dict[str, Any]) -> None:
        super().__init__()
        self._student = student
        self._own: dict[str, Any] = {}
        self._imported: dict[str, Any] = {}
        self._asked: set[str] = set()
        self._shared: set[str] = set()

    def enter(self, names: NotebookNames) -> None:
        self._asked, self._shared = set(names.asked), {*names.asked, *names.given, *_CONSOLE}
        for statement in names.imports:
            with contextlib.suppress(Exception):  # the cell with this import reports the error
                exec(statement, self._imported)
        # globals(), dir() and class bodies read the dictionary itself.
        self.clear()
        self.update({name: value for name, value in self._student.items() if self._is_students(name)})
        self.update({name: value for name, value in self._imported.items() if name not in self._asked})
        self.update(self._own)

    def offer(self, names: Iterable[str]) -> None:
        """Let later cells use what a visible test defined, as they can in the notebook."""
        for name in set(names) & self._own.keys():
            self._student.setdefault(name, self._own[name])

    def __getitem__(self, name: str) -> Any:
        if self._is_students(name) and name in self._student:
            return self._student[name]
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        (self._student if name in self._shared else self._own)[name] = value
        super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        (self._student if name in self._shared else self._own).pop(name, None)
        super().__delitem__(name)

    def _is_students(self, name: str) -> bool:
        return name in self._asked or not (
            name in self._own or name in self._imported or hasattr(builtins, name)
        )
