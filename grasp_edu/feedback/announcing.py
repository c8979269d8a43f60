"""Telling the grader what a check found, by a route that leaves nothing in a notebook."""

import sys
from collections.abc import Sequence


def announce(method: str, kind: str | None, reread: str, kinds: Sequence[str] = ()) -> None:
    """Announce the kind of mistake that ``method`` found, or None for a pass."""
    sys.audit("grasp_edu.verdict", method, kind, reread, tuple(kinds))
