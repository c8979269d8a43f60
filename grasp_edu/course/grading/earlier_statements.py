"""Telling the judges which earlier version of a statement a student worked from.

solutions/NAME/feedback/earlier_statements.toml names sentences that only an earlier version has. The ones
that are in a student's notebook are given to the judge's process, in the file earlier_statements.txt.
"""

import tomllib
from collections import defaultdict
from dataclasses import replace
from typing import Protocol, TypeVar

from ...errors import GraspError
from ..archive import ArchiveFile
from .finding_work import choose_work
from .master import Master


class _HasFiles(Protocol):
    @property
    def files(self) -> list[ArchiveFile]: ...


HandIn = TypeVar("HandIn", bound=_HasFiles)


def group_by_statement(master: Master, students: list[HandIn]) -> list[tuple[Master, list[HandIn]]]:
    """Return each version of the master that is needed, with the students who worked from it."""
    listed = master.judge_files.get(f"solutions/{master.name}/feedback/earlier_statements.toml")
    if listed is None:
        return [(master, students)]
    sentences = tomllib.loads(listed.decode()).values()
    groups = defaultdict(list)
    for student in students:
        prose = _prose_of(student.files, master)
        found = "\n".join(sentence for sentence in sentences if sentence in prose)
        groups[found].append(student)
    versions = []
    for found, group in groups.items():
        judge_files = master.judge_files | {"earlier_statements.txt": found.encode()}
        versions.append((replace(master, judge_files=judge_files), group))
    return versions


def _prose_of(files: list[ArchiveFile], master: Master) -> str:
    try:
        notebooks = choose_work(files, master).notebooks.values()
    except GraspError:  # it is reported when the work is marked
        return ""
    return "\n".join(step.cell.source for each in notebooks for step in each.steps if not step.cell.is_code)
