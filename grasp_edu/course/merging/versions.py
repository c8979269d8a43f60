"""Finding which version a student's notebook came from, and merging from there.

The notebook itself must say, and not a record beside it: an editor that still held the old text may
save that over the merged file, and the fix then has to arrive again.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from ..files import digest_of
from ..notebooks import notebook_bytes
from .fingerprints import Fingerprint, Json, fingerprints_of
from .notebook import merge

#: What reading a file that is no whole notebook may raise.
UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
_STAMP = "grasp_edu_version"


def fingerprint(content: bytes) -> list[Fingerprint]:
    return fingerprints_of(json.loads(content))


def merged_file(
    present: bytes, latest: bytes, copied: Sequence[str], versions: Mapping[str, list[Fingerprint]]
) -> tuple[bytes, list[str]]:
    """Return the file to save, which is ``present`` if nothing changes, and a line for each change."""
    student, teacher = json.loads(present), json.loads(latest)
    version = _version_of(student, copied, versions)
    if version == digest_of(latest):
        return present, []
    merged = merge(student, versions.get(version), teacher)
    if not merged.changes:
        return present, []
    student |= {"cells": merged.cells, "nbformat_minor": max(5, student.get("nbformat_minor", 5))}
    student.setdefault("metadata", {})[_STAMP] = digest_of(latest)
    return notebook_bytes(student), list(dict.fromkeys(merged.changes))


def _version_of(student: Json, copied: Sequence[str], versions: Mapping[str, list[Fingerprint]]) -> str:
    """A merge stamps the notebook. One with no stamp is from the whole copy that it is most like."""
    stamp = student.get("metadata", {}).get(_STAMP)
    if stamp in versions:
        return stamp
    cells = Counter(cell.lines for cell in fingerprints_of(student))

    def distance(digest: str) -> int:
        given = Counter(cell.lines for cell in versions[digest])
        return (cells - given).total() + (given - cells).total()

    newest_first = [digest for digest in reversed(copied) if digest in versions]
    return min(newest_first, key=distance, default="")
