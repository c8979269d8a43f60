"""Exams, sheets and drills as text, pictures and files. This is all that `course/` knows of the problems."""

import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from .._validation import check_choice
from .dice import Dice
from .drills import recorded_drills
from .problem import Problem
from .registry import generators
from .secret import KEY_FILE, SECRET_FILE, STATEMENTS_FILE, Secret, SheetKey
from .writing import plain

__all__ = [
    "KEY_FILE",
    "SECRET_FILE",
    "STATEMENTS_FILE",
    "ExamQuestion",
    "Secret",
    "SheetKey",
    "choose_kinds",
    "exam_question",
    "generator_module",
    "recorded_drills",
]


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
    #: The numbers that each common mistake gives, and what the mistake is.
    mistakes: Sequence[tuple[str, str]]
    #: Draws the picture, and returns its PNG and its description.
    picture: Callable[[], tuple[bytes, str]]


def choose_kinds(lessons: Collection[str], minutes: int, seed: str) -> list[str]:
    """Choose kinds of problem that can be done by hand in the time, and return them in the course's order.

    Every lesson offers one kind before any lesson offers a second.
    """
    dice = Dice("the kinds in an exam", seed)
    usable = [each for each in generators().values() if each.by_hand and each.lesson in lessons]
    groups = itertools.groupby(usable, lambda each: each.lesson)
    by_lesson = [dice.shuffled(list(kinds)) for _, kinds in groups]
    rounds = itertools.zip_longest(*dice.shuffled(by_lesson))  # a lesson with no kinds left offers None
    chosen = set()
    for kind in itertools.chain.from_iterable(rounds):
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
        mistakes=[(", ".join(map(plain, each.answer)), each.kind) for each in problem.slips],
        picture=partial(_drawn, problem),
    )


def generator_module(kind: str) -> str:
    """The name of the module that defines a generator."""
    check_choice(kind, "generator", generators())
    return generators()[kind].build.__module__


def _drawn(problem: Problem) -> tuple[bytes, str]:
    from ..plots.scene import Picture
    from ..plots.still import Still, draw_picture

    picture = Picture([problem.picture()])
    return Still(draw_picture(picture), picture.alt).png(), picture.alt
