"""What a student's folder remembers: where the course comes from, and what was handed out."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import GraspError
from .merging.fingerprints import Fingerprint, first_release

MANIFEST = ".grasp-edu.json"
_FORMAT = 2


@dataclass
class CopyRecord:
    #: The teacher's folder or zip, or None for the installed course.
    source: Path | None = None
    #: The hashes of the versions of each file that were copied whole, latest last.
    copied: dict[str, list[str]] = field(default_factory=dict)
    #: The cells of every version of a notebook that was handed out, by the version's hash.
    versions: dict[str, list[Fingerprint]] = field(default_factory=dict)
    #: The text of course.toml and the homework as last released, for when the source is out of reach.
    spare: dict[str, str] = field(default_factory=dict)

    def as_json(self) -> bytes:
        source = self.source and str(self.source)
        return json.dumps({"format": _FORMAT} | vars(self) | {"source": source}).encode()


def read_record(folder: Path) -> CopyRecord:
    try:
        saved = json.loads((folder / MANIFEST).read_bytes())
        if saved["format"] > _FORMAT:
            raise GraspError(f"{folder} was made by a newer grasp-edu. Install that one, and run this again.")
        if saved["format"] == 1:
            known = {digest: first_release().get(digest) for digest in saved["files"].values()}
            copied = {name: [digest] for name, digest in saved["files"].items()}
            return CopyRecord(None, copied, {digest: cells for digest, cells in known.items() if cells})
        return CopyRecord(
            Path(saved["source"]) if saved["source"] else None,
            {name: list(digests) for name, digests in saved["copied"].items()},
            {digest: [Fingerprint(*cell) for cell in cells] for digest, cells in saved["versions"].items()},
            dict(saved["spare"]),
        )
    except GraspError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        # With no record, all that differs counts as the student's, so nothing is lost.
        return CopyRecord()


def enclosing_copy(folder: Path) -> Path | None:
    """The student's copy of the course that a folder is in."""
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if (each / MANIFEST).is_file()), None)
