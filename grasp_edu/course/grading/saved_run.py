"""What grading found in one submission. It is saved, so that an unchanged one need not run again."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import nbformat

from ..files import write_whole
from ..running.findings import Finding
from ..running.outcome import Note

RECORD_FILE = "grasp-edu.json"
Readings = tuple[tuple[float, ...], ...]


@dataclass
class Record:
    #: It identifies the files, the master and the limits. It is empty after a fault of the grader's own.
    fingerprint: str
    #: Why the submission could not be graded.
    failure: str | None = None
    notes: list[Note] = field(default_factory=list)
    #: Errors in the student's own cells.
    errors: list[str] = field(default_factory=list)
    #: By notebook, then by cell.
    findings: dict[str, dict[str, Finding]] = field(default_factory=dict)
    #: The cells and modules that the student added, by title.
    added: dict[str, str] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """The hash of the files that were graded."""
        return self.fingerprint.partition(" ")[0]

    @property
    def sheet_ids(self) -> set[str]:
        """The ids that are typed on a personal sheet."""
        return {finding.sheet_id for finding in self._every_finding() if finding.sheet_id}

    @property
    def readings(self) -> Readings:
        """The rows of the student's own measurements, sorted so that their order does not matter."""
        rows = []
        for finding in self._every_finding():
            if finding.measurements:
                rows += [tuple(row) for row in finding.measurements["readings"]]
        return tuple(sorted(rows))

    def finding(self, notebook: str, cell: str) -> Finding:
        return self.findings.get(notebook, {}).get(cell) or Finding()

    def _every_finding(self) -> list[Finding]:
        return [finding for cells in self.findings.values() for finding in cells.values()]


@dataclass(frozen=True)
class Marked:
    record: Record
    #: For Formgrader, by name.
    notebooks: dict[str, nbformat.NotebookNode]


def write_record(folder: Path, record: Record) -> None:
    write_whole(folder / RECORD_FILE, json.dumps(asdict(record)).encode())


def read_record(folder: Path) -> Record | None:
    try:
        saved = json.loads((folder / RECORD_FILE).read_bytes())
        saved["notes"] = [Note(**note) for note in saved["notes"]]
        for cells in saved["findings"].values():
            cells.update({name: Finding(**finding) for name, finding in cells.items()})
        return Record(**saved)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None  # the submission simply runs again
