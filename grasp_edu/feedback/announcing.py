"""Telling the grader what a check found, by a route that leaves nothing in a notebook."""

import sys
from collections.abc import Sequence


def announce(method: str, kind: str | None, reread: str, kinds: Sequence[str] = ()) -> None:
    """Announce the kind of mistake that ``method`` found, or None for a pass."""
    sys.audit("grasp_edu.verdict", method, kind, reread, tuple(kinds))


def announce_sheet(student_id: str, worked: str = "") -> None:
    """Announce whose problem was judged. ``worked`` is its worked solution, for the feedback page."""
    sys.audit("grasp_edu.sheet", student_id, worked)


def announce_doubt(reason: str) -> None:
    """Ask the teacher to look at the mistake that was just announced."""
    sys.audit("grasp_edu.doubt", reason)
