"""Telling the grader what a check found. An announcement is not printed, so no notebook stores it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Judgement:
    """What one call of a check decided."""

    #: "check", "require" or "score".
    method: str
    #: The kind of mistake, or "" for a pass.
    kind: str
    #: The lesson and section that teach the method.
    lesson: str
    #: The kinds of mistake that the question declares.
    declared: tuple[str, ...]


@dataclass(frozen=True)
class SheetUsed:
    """Whose personal problem was judged."""

    student_id: str
    #: The problem's worked solution in Markdown, for the feedback page.
    worked: str


@dataclass(frozen=True)
class DoubtRaised:
    """Why a judge is not sure of the mistake that it found."""

    reason: str


@dataclass(frozen=True)
class Measurements:
    """A student's own measurements, which the class report plots with everyone else's. Use plain floats."""

    #: The quantities on the chart's x and y axes, with their units.
    axes: tuple[str, str]
    #: Each is x, y, and the half-height of its error bar.
    points: list[tuple[float, float, float]]
    #: The model's curve, as points on the same axes.
    model: list[tuple[float, float]]
    #: The raw readings, in rows. Students who have the same rows, in any order, are flagged.
    readings: list[list[float]]


Announcement = Judgement | SheetUsed | DoubtRaised | Measurements
#: Each of the grader's processes adds a function here. In a notebook, the list is empty.
LISTENERS: list[Callable[[Announcement], None]] = []


def announce(method: str, kind: str | None, reread: str, kinds: Sequence[str] = ()) -> None:
    """Announce the kind of mistake that ``method`` found, or None for a pass."""
    declared = tuple(map(str, kinds))
    _tell_listeners(Judgement(method, kind=str(kind or ""), lesson=str(reread), declared=declared))


def announce_sheet(student_id: str, worked: str = "") -> None:
    """Announce whose problem was judged. ``worked`` is its worked solution, for the feedback page."""
    _tell_listeners(SheetUsed(student_id, worked))


def announce_doubt(reason: str) -> None:
    """Ask the teacher to look at the mistake that was just announced."""
    _tell_listeners(DoubtRaised(reason))


def announce_measurements(measurements: Measurements) -> None:
    """Hand a student's measurements to the class report. Call it from a hidden test."""
    _tell_listeners(measurements)


def _tell_listeners(announcement: Announcement) -> None:
    for listener in LISTENERS:
        listener(announcement)
