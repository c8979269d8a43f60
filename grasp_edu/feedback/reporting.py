"""Wording a check's outcome, and showing it in a notebook."""

import textwrap
from collections.abc import Sequence

from .._validation import with_minus_signs
from .announcing import announce
from .mistakes import UNANSWERED, Mistake, joined


class NotYet(AssertionError):
    """A failed check. Jupyter shows only its message, because a traceback would point at the checker."""

    def _render_traceback_(self) -> list[str]:
        return wrap(str(self)).splitlines()


def report(
    outcome: Mistake | str, reread: str = "", *, graded: bool = False, kinds: Sequence[str] = ()
) -> None:
    """Show the outcome of a check: a mistake with its picture, or the words for a pass.

    ``reread`` says where the method is taught. In practice, a mistake is only printed, so that Run All
    goes on. A ``graded`` check tells the grader its outcome, with the ``kinds`` of mistake that its judge
    can name. It raises NotYet for a mistake, because nbgrader gives full marks to a cell that does not.

    Examples
    --------
    >>> report(Mistake("the wrong unit", "Give metres."), "lesson 01")
    Not yet: the wrong unit. Give metres. See lesson 01.
    """
    if graded:
        announce("check", outcome.kind if isinstance(outcome, Mistake) else None, reread, kinds)
    if not isinstance(outcome, Mistake):
        print(wrap(with_minus_signs(outcome)))
        return
    if outcome.picture and outcome.kind != UNANSWERED:
        from IPython.display import display

        display(outcome.picture)
    if graded:
        raise NotYet(wording(outcome, reread)) from None
    print(wrap(wording(outcome, reread)))


def wording(mistake: Mistake, reread: str = "") -> str:
    """Return the words that tell a student of a mistake."""
    if mistake.kind == UNANSWERED:
        return joined("Not answered yet.", mistake.advice)
    return joined(f"Not yet: {mistake.kind}.", mistake.advice, f"See {reread}." if reread else "")


def wrap(text: str) -> str:
    return "\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in text.splitlines())
