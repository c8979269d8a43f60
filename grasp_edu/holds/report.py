"""Four questions about one matrix, answered together so that none is mistaken for another."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, explains_options, read_only, tuple_text, with_minus_signs
from ..analysis.closure import Verdict, form_closure
from ..analysis.grasp import Grasp
from ..analysis.proofs import turning_center
from .motions import check_arrangement, escape_edges, null_twists
from .poses import PoseSet, pose_set


@dataclass(frozen=True, eq=False, repr=False)
class Answers:
    """The result of `four_questions`. It shows itself as a report that names each question.

    Attributes
    ----------
    grasp : Grasp
    rank : int
        How many independent conditions the contacts set while they all touch.
    candidates : (3 - rank, 3) array
        A basis of the null space: unit twists that keep every contact touching, to first order.
    hold : Verdict
        Whether any twist at all is permitted, with the margin.
    poses : PoseSet
        The poses that the clearance allows.
    """

    grasp: Grasp
    rank: int
    candidates: Floats
    hold: Verdict
    poses: PoseSet

    def __repr__(self) -> str:
        sections = {
            "1. Is the part located while every contact touches? (the rank)": self._located(),
            "2. Which motions might keep every contact touching? (the null space)": self._candidates(),
            "3. Is the part held? (the convex hull of the rows)": self._held(),
            "4. How far can the part move within the clearance? (the pose set)": self._play(),
        }
        return "\n".join(f"{question}\n{_indented(answer)}" for question, answer in sections.items())

    def _located(self) -> str:
        answer = "Yes" if self.rank == 3 else "No"
        return f"{answer}: the rank is {self.rank} of 3. The rank cannot show whether the part is held."

    def _candidates(self) -> str:
        if not len(self.candidates):
            return "None. The part may still move by breaking a contact."
        motions = ", or ".join(self._in_words(twist, either_way=True) for twist in self.candidates)
        return f"The part might {motions}. Whether it really can depends on the curvature."

    def _held(self) -> str:
        verdict = f"{self.hold.status}, margin {self.hold.margin:.4g}"
        if self.hold.closed:
            return f"Yes: {verdict}. Every motion closes some gap."
        edges = escape_edges(self.grasp)
        # The middle of the cone opens every gap that can be opened.
        middle = edges.sum(axis=0)
        twist = middle if np.linalg.norm(middle) > 1e-6 else self.hold.escape
        return f"No, to first order: {verdict}. The part can start to {self._in_words(twist)}."

    def _play(self) -> str:
        x, y, turn = self.poses.extents
        ranges = [
            ("x", 1000 * x, " mm"),
            ("y", 1000 * y, " mm"),
            ("angle", np.degrees(turn / self.grasp.length), "°"),
        ]
        play = ", ".join(
            f"{name} {size:.3g}{unit}" if np.isfinite(size) else f"{name} unbounded"
            for name, size, unit in ranges
        )
        remedy = (
            "The play is proportional to the clearance"
            if self.poses.bounded
            else "A smaller clearance does not help"
        )
        return f"Ranges: {play}. {remedy}."

    def _in_words(self, twist: Floats, either_way: bool = False) -> str:
        pivot = turning_center(self.grasp, twist)
        if pivot is None:
            direction = twist[:2] / np.linalg.norm(twist[:2])
            sign = "±" if either_way else ""
            return f"slide along {sign}{tuple_text(direction.round(3))}"
        if either_way:
            sense = "either way"
        elif twist[2] > 0:
            sense = "counter-clockwise"
        else:
            sense = "clockwise"
        pivot = np.where(np.abs(pivot) < 1e-9 * self.grasp.length, 0.0, pivot)
        return f"turn {sense} about {tuple_text(1000 * pivot)} mm"


@explains_options
def four_questions(g: Grasp, clearance: ArrayLike) -> Answers:
    """Report the rank, the candidate motions, the hold and the pose set of a planar arrangement.

    Lesson 11 explains why these are four different questions.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    clearance : float or (k,) array
        The gap at each contact, in metres. It affects only the pose set.

    Returns
    -------
    Answers
        With ``rank``, ``candidates``, ``hold`` and ``poses``. It prints as a report.

    Examples
    --------
    >>> answers = four_questions(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]]), 0.001)
    >>> answers.rank, len(answers.candidates), answers.hold.status, answers.poses.bounded
    (1, 2, 'marginal', False)
    """
    check_arrangement(g, "four_questions")
    poses = pose_set(g, clearance)
    candidates = _slides_first(null_twists(poses.rows))
    return Answers(
        g, rank=3 - len(candidates), candidates=read_only(candidates), hold=form_closure(g), poses=poses
    )


def _indented(text: str) -> str:
    wrapped = textwrap.fill(with_minus_signs(text), width=88, break_on_hyphens=False)
    return textwrap.indent(wrapped, "   ")


def _slides_first(twists: Floats) -> Floats:
    """The same span, in a form that is easy to name and the same on every machine."""
    if len(twists) == 2:
        # Any plane of twists contains a pure slide. Rotate the basis so that its first twist is that slide.
        a, b = twists[:, 2] / np.linalg.norm(twists[:, 2])
        twists = np.array([[b, -a], [a, b]]) @ twists
    largest = np.abs(twists).round(9).argmax(axis=1)
    signs = np.sign(twists[np.arange(len(twists)), largest])
    return twists * signs[:, None] + 0.0
