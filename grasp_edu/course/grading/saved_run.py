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
    #: Of the submission, the master and the limits. It is empty after a fault that was not the student's.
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
        """Of the files that were graded."""
        return self.fingerprint.partition(" ")[0]

    @property
    def sheet_ids(self) -> set[str]:
        """The ids that are typed on a personal sheet."""
        return {
            found.sheet_id for cells in self.findings.values() for found in cells.values() if found.sheet_id
        }

    @property
    def readings(self) -> Readings:
        """The rows of the student's own measurements, sorted so that their order does not matter."""
        found = (finding.measurements for cells in self.findings.values() for finding in cells.values())
        return tuple(sorted(tuple(row) for measured in found if measured for row in measured["readings"]))

    def finding(self, notebook: str, cell: str) -> Finding:
        return self.findings.get(notebook, {}).get(cell) or Finding()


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
