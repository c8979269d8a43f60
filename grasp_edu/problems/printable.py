"""Exam questions as plain text and pictures. This is all that `course/` and `cli` know of the problems."""

import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from .dice import Dice
from .problem import Problem
from .registry import generators
from .writing import plain


@dataclass(frozen=True)
class ExamQuestion:
    """``statement`` and ``solution`` are Markdown, and the rest is plain text."""

    kind: str
    minutes: int
    reread: str
    statement: str
    instructions: str
    #: The name and the unit of each number that is asked for.
    blanks: Sequence[tuple[str, str]]
    is_design: bool
    answer: str
    solution: str
    #: The numbers that each usual slip gives, and what the slip is.
    slips: Sequence[tuple[str, str]]
    #: Draws the picture, and returns its PNG and its description.
    picture: Callable[[], tuple[bytes, str]]


def choose_kinds(lessons: Collection[str], minutes: int, seed: str) -> list[str]:
    """Kinds that can be done by hand in the time, in the course's order. The lessons take turns."""
    dice = Dice("the kinds in an exam", seed)
    usable = [each for each in generators().values() if each.by_hand and each.lesson in lessons]
    by_lesson = [
        dice.shuffled(list(kinds)) for _, kinds in itertools.groupby(usable, lambda each: each.lesson)
    ]
    chosen = set()
    for kind in itertools.chain(*itertools.zip_longest(*dice.shuffled(by_lesson))):
        if kind and kind.minutes <= minutes:
            chosen.add(kind.name)
            minutes -= kind.minutes
    return [name for name in generators() if name in chosen]


def exam_question(kind: str, seed: str) -> ExamQuestion:
    generator = generators()[kind]
    problem = generator.problem("exam", seed)
    return ExamQuestion(
        kind=kind,
        minutes=generator.minutes,
        reread=generator.reread,
        statement=problem.statement,
        instructions=problem.instructions,
        blanks=[(ask.name, ask.unit) for ask in problem.asks],
        is_design=problem.is_design,
        answer=problem.answer_text,
        solution=f"{problem.solution}\n\n{problem.conclusion}",
        slips=[(", ".join(map(plain, slip.answer)), slip.kind) for slip in problem.slips],
        picture=partial(_drawn, problem),
    )


def _drawn(problem: Problem) -> tuple[bytes, str]:
    from ..plots.scene import Picture
    from ..plots.still import Still, draw_picture

    picture = Picture([problem.picture()])
    return Still(draw_picture(picture), picture.alt).png(), picture.alt
