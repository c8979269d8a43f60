"""A problem, with all that is needed to set it, mark it and explain it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from ..feedback import CommonMistake, Mistake, close, diagnose
from .asks import Ask, Numbers, check_design_units, check_form, read_answer, wanted
from .flaws import Flaw
from .judging import agreeing, design_mistake, value_mistake
from .writing import plain, unwrapped, with_articles

if TYPE_CHECKING:
    from ..plots import Scene

__all__ = ["Ask", "Flaw", "Numbers", "Problem"]


@dataclass(frozen=True)
class Problem:
    """One problem. Its answer is a flat tuple of numbers, one for each of ``asks``.

    Attributes
    ----------
    statement, solution
        Markdown, with TeX between dollar signs.
    givens
        The statement's numbers by name, in its units.
    picture
        Call it to get the scene. Nothing is drawn before that.
    answer
        The right numbers. For a design problem, one answer among many.
    slips
        The common mistakes, each with the numbers that it leads to.
    find_flaw
        Only in a design problem: takes the numbers, and returns None if they meet the specification.
        It is a function of `requirements.py`, with this problem's keywords.
    tolerance
        The share by which each number may be off, where there is one right answer.
    """

    statement: str
    givens: Mapping[str, Any]
    picture: Callable[[], "Scene"]
    asks: Sequence[Ask]
    answer: Numbers
    solution: str
    slips: Sequence[CommonMistake]
    find_flaw: partial[Flaw | None] | None = None
    tolerance: float = 0.01

    def __post_init__(self) -> None:
        object.__setattr__(self, "statement", with_articles(unwrapped(self.statement)))
        object.__setattr__(self, "solution", with_articles(unwrapped(self.solution)))

    @property
    def is_design(self) -> bool:
        return self.find_flaw is not None

    @property
    def shape(self) -> tuple[int]:
        return (len(self.asks),)

    @property
    def wanted(self) -> str:
        """The form of the answer, in plain words."""
        return wanted(self.asks)

    @property
    def instructions(self) -> str:
        """What to give and how it is judged, to follow the statement."""
        if self.is_design:
            return (
                f"Give {self.wanted}. Any answer that meets the requirements is right. Check that your "
                "answer still meets them after you round it."
            )
        return f"Give {self.wanted}. Each must be right to {self.tolerance:.0%}."

    @property
    def answer_text(self) -> str:
        """The answer in plain words, with its units."""
        pairs = zip(self.asks, self.answer, strict=True)
        return ", ".join(f"{ask.name} = {plain(value)} {ask.unit}".strip() for ask, value in pairs)

    @property
    def conclusion(self) -> str:
        """The answer in Markdown, to follow the solution."""
        return f"**{'One answer that works' if self.is_design else 'Answer'}:** {self.answer_text}."

    def judge(self, answer: Any) -> None:
        """Return if an answer is right. If not, raise Mistake, whose advice may reveal the right answer."""
        yours = read_answer(answer, self.asks)
        if self.find_flaw:
            seen = design_mistake(yours, self.asks, self.find_flaw)
        else:
            seen = value_mistake(yours, self.answer, self.asks, self.tolerance)
        fitting = [each for each in self.slips if close(yours, each.answer, self.tolerance, each=True)]
        if seen and fitting:
            raise diagnose(Mistake(seen.kind, ""), fitting)
        if self.is_design:
            check_design_units(yours, self.asks)
        if seen:
            raise seen

    def share_right(self, answer: Any) -> float:
        """Return the share of an answer's numbers that are right. A design is all right or all wrong."""
        try:
            if self.is_design:
                self.judge(answer)
                return 1.0
            yours = read_answer(answer, self.asks)
        except Mistake:
            return 0.0
        return sum(agreeing(yours, self.answer, self.tolerance)) / len(yours)

    def check_form(self, answer: Any) -> None:
        """Raise Mistake for a wrong shape or an evidently wrong unit. It never looks at the right answer."""
        check_form(answer, self.asks, is_design=self.is_design)
