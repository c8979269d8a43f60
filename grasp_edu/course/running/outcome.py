"""What one cell did, and what is worth saying about a notebook."""

import base64
from dataclasses import dataclass, field

from ...feedback.announcing import Judgement, Measurements
from ..notebooks import plain_text
from .messages import CellReport
from .slots import Slot

CRASHED = "Python crashed or quit here. Look for exit(), or for a huge array."


@dataclass(frozen=True)
class Note:
    text: str
    #: Whether the teacher should look at the submission.
    review: bool = False
    #: Whether it is kept from the student, as it may quote a hidden test.
    private: bool = False


@dataclass(frozen=True)
class Outcome:
    printed: str = ""
    error: str = ""
    #: The repr of a test's last line.
    value: str = ""
    #: Each is a base64 PNG and its description.
    pictures: list[tuple[str, str]] = field(default_factory=list)
    judgements: list[Judgement] = field(default_factory=list)
    #: Whether the cell had to be stopped. The grader then wrote ``error`` itself.
    fatal: bool = False
    #: Whether that was at the limit on time or memory.
    at_limit: bool = False
    #: Whether a test broke for a reason other than the answer.
    broken: bool = False
    #: A name that the test or the answer looked for in vain.
    missing: str = ""
    #: Whether a test met an object that cannot pass between the two processes.
    needs_objects: bool = False
    #: On a personal sheet: the id that the problem was drawn from, and the problem worked out, in Markdown.
    sheet_id: str | None = None
    worked: str = ""
    #: Why a judge is not sure of the mistake that it found.
    doubt: str = ""
    measurements: Measurements | None = None


def points_of(outcome: Outcome, slot: Slot) -> float | None:
    """nbgrader's rule: a last line that is a plain number is partial credit. None if it is too much."""
    if outcome.error:
        return 0.0
    most = slot.points or 0.0
    try:
        value = float(outcome.value)
    except ValueError:
        return most
    if value > most:
        return None
    return value if value >= 0 else most


def read_outcome(report: CellReport) -> Outcome:
    """A report may come from the student's process, so each text is cut and cleaned on the way in."""
    return Outcome(
        printed=_text(report.printed),
        error=_text(report.error),
        value=_text(report.value),
        pictures=[(base64.b64encode(png).decode(), _text(words)) for png, words in report.pictures],
        judgements=[_cleaned(judgement) for judgement in report.judgements[:1000]],
        broken=report.broken,
        missing=_text(report.missing),
        needs_objects=report.needs_objects,
        sheet_id=_text(report.sheet.student_id) if report.sheet else None,
        worked=_text(report.sheet.worked) if report.sheet else "",
        doubt=_text(report.doubt),
        measurements=_shortened(report.measurements) if report.measurements else None,
    )


def _cleaned(judgement: Judgement) -> Judgement:
    return Judgement(
        method=_text(judgement.method[:200]),
        kind=_text(judgement.kind[:200]),
        lesson=_text(judgement.lesson[:200]),
        declared=tuple(map(_text, judgement.declared)),
    )


def _shortened(measured: Measurements) -> Measurements:
    return Measurements(
        axes=(_text(measured.axes[0][:200]), _text(measured.axes[1][:200])),
        points=measured.points[:1000],
        model=measured.model[:1000],
        readings=[row[:20] for row in measured.readings[:1000]],
    )


def _text(value: str) -> str:
    return plain_text(value[:6000])


def clean_base64(text: str) -> str:
    return base64.b64encode(base64.b64decode(text)).decode()
