"""What is wrong with an answer, and the rule for naming its cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .._validation import with_minus_signs

#: The kind of a result that is wrong, where the judge can say no more than that.
WRONG = "a wrong result"
UNANSWERED = "not answered"
CANNOT_TELL = "The check cannot tell why."

# A longer list of possible causes is of no more help than none.
_MOST_LISTED = 3


class Mistake(Exception):
    """What a judge found wrong with an answer.

    ``kind`` names the mistake in a few words and holds no input or answer, so a hidden test may
    show it. ``advice`` gives the details of one case, and ``picture`` is a scene that draws that case.
    """

    def __init__(self, kind: str, advice: str, picture: Any = None) -> None:
        super().__init__(kind)
        parts = advice.split("`")  # every second part is quoted code, which must stay as it was typed
        parts[::2] = map(with_minus_signs, parts[::2])
        self.kind = kind
        self.advice = "`".join(parts)
        self.picture = picture


@dataclass(frozen=True)
class CommonMistake:
    """A mistake that students often make. A check names it only if it reproduces the student's results.

    Attributes
    ----------
    kind
        Names the mistake in a few words, with no input or answer.
    advice
        Explains the mistake, and says what to do instead.
    answer
        The wrong answer that the mistake leads to: numbers, or a function, or a function's results.
    """

    kind: str
    advice: str
    answer: Any


def diagnose(
    seen: Mistake, fitting: Iterable[CommonMistake | Sequence[CommonMistake]], otherwise: str = ""
) -> Mistake:
    """Add the cause to what a judge saw, as far as the student's results show it.

    Each item of ``fitting`` reproduces those results. It is one common mistake, or several that were
    made together, with the one to fix first at the front. A mistake is named only if it is part of every
    explanation. If two or three explanations differ, they are listed as possibilities.
    If there are none, or more than that, the advice ends with ``otherwise``.

    Examples
    --------
    >>> seen = Mistake(WRONG, "You give 4 N.")
    >>> doubled = CommonMistake("one finger", "Two fingers share the load.", 4)
    >>> squared = CommonMistake("a square", "Take the square root.", 4)
    >>> diagnose(seen, [doubled]).kind, diagnose(seen, [doubled, squared]).kind
    ('one finger', 'a wrong result')
    """
    explanations = [[each] if isinstance(each, CommonMistake) else each for each in fitting]
    if cause := _shared_cause(explanations):
        has_another = len({part.kind for part in explanations[0]}) > 1
        more = "Your results show another mistake too. Fix this one first." if has_another else ""
        return Mistake(cause.kind, joined(seen.advice, cause.advice, more), seen.picture)

    kinds = {part.kind for parts in explanations for part in parts}
    descriptions = [_described(parts, with_kinds=len(kinds) > 1) for parts in explanations]
    possible = list(dict.fromkeys(descriptions))  # without repeats, in the same order
    if not 0 < len(possible) <= _MOST_LISTED:
        return Mistake(seen.kind, joined(seen.advice, otherwise), seen.picture)
    opening = "More than one common mistake gives this result, so check whether you made one of these."
    listed = (f"({number}) {advice}" for number, advice in enumerate(possible, 1))
    kind = kinds.pop() if len(kinds) == 1 else seen.kind
    return Mistake(kind, joined(seen.advice, opening, *listed), seen.picture)


def _described(parts: Sequence[CommonMistake], with_kinds: bool) -> str:
    sentences = []
    for part in parts:
        if with_kinds:
            sentences.append(f"{part.kind[:1].upper()}{part.kind[1:]}.")
        sentences.append(part.advice)
    return joined(*sentences)


def _shared_cause(explanations: Sequence[Sequence[CommonMistake]]) -> CommonMistake | None:
    """Return the first mistake that is part of every explanation, or None."""
    if not explanations:
        return None
    wordings = [{(part.kind, part.advice) for part in parts} for parts in explanations]
    for cause in explanations[0]:
        if all((cause.kind, cause.advice) in wording for wording in wordings):
            return cause
    return None


def joined(*sentences: str) -> str:
    """Join pieces of advice with spaces. Empty pieces are left out, and a line break needs no space."""
    text = ""
    for sentence in filter(None, sentences):
        if text and not text.endswith("\n"):
            text += " "
        text += sentence
    return text
