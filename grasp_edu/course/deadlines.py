"""What a student is told about due dates and late work."""

from datetime import UTC, datetime

from .lateness import time_text
from .outline import OUTLINE, Outline, handed_out_outline
from .source import Source


def deadline(course: Source, assignment: str) -> str:
    """Such as "is due on Friday 5 February 2027, 17:00 CET", or nothing if the teacher has set no date."""
    outline = _outline(course)
    if (due := outline.due.get(assignment)) is None:
        return ""
    when = time_text(due.astimezone(outline.time_zone or due.tzinfo))
    return f"is due on {when}" if due > datetime.now(UTC) else f"was due on {when}"


def late_rule(course: Source) -> str:
    outline = _outline(course)
    return outline.late.description if outline.due else ""


def _outline(course: Source) -> Outline:
    return handed_out_outline(course.files.get(OUTLINE, b""))
