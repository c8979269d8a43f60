"""The list of generators, and the way from a seed to a problem."""

import functools
import importlib
import itertools
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from .._validation import brief, check_choice
from ..errors import GraspError
from .dice import Dice, PoorDraw, keep
from .problem import Numbers, Problem

PURPOSES = ("drill", "sheet", "exam")
_MOST_DRAWS = 5000
# No answer can be within the tolerance of two values that are this many tolerances apart.
_APART = 3


@dataclass(frozen=True)
class Generator:
    """One kind of problem.

    Attributes
    ----------
    name
        It is part of every seed, so it never changes.
    lesson, heading
        Where the method is taught, such as ``"03"`` and ``"A sizing job"``.
    minutes
        About how long a student takes.
    by_hand
        Whether a calculator is enough.
    """

    name: str
    lesson: str
    heading: str
    minutes: int
    by_hand: bool
    build: Callable[[Dice], Problem]

    @property
    def reread(self) -> str:
        return f'lesson {self.lesson}, "{self.heading}"'

    def problem(self, purpose: str, seed: str) -> Problem:
        """The problem for a seed, which is any text. Each purpose draws its own problem from it."""
        check_choice(purpose, "purpose", PURPOSES)
        if not isinstance(seed, str):
            raise GraspError(f"seed must be text, but it is {brief(seed)}. Put it in quotes.")
        dice = Dice(self.name, purpose, seed)
        for _ in range(_MOST_DRAWS):
            try:
                return _if_well_posed(self.build(dice))
            except PoorDraw:
                continue
        raise GraspError(
            f"{self.name} rejected all of its {_MOST_DRAWS:,} random draws. Widen the ranges that it accepts."
        )


def generator(
    lesson: str, heading: str, minutes: int, by_hand: bool = True
) -> Callable[[Callable[[Dice], Problem]], Generator]:
    """Make a function into a generator of the same name."""
    return lambda build: Generator(build.__name__, lesson, heading, minutes, by_hand, build)


@functools.cache
def generators() -> Mapping[str, Generator]:
    """Every generator by name, in the order of the course.

    Examples
    --------
    >>> problem = generators()["sizing_job"].problem("sheet", "ab123")
    >>> problem.wanted
    'two numbers, in this order: squeeze (N), acceleration (m/s²)'
    >>> problem.judge(problem.answer)
    """
    package = importlib.import_module(f"{__package__}.lessons")
    found: list[Generator] = []
    for entry in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{entry.name}")
        found += [value for value in vars(module).values() if isinstance(value, Generator)]
    if not found:
        raise GraspError(
            "The generators of problems stay with your teacher, so this copy of the library has none. "
            'To practise, use the drills, such as drill("03", number=2).'
        )
    found.sort(key=lambda each: each.lesson)
    return MappingProxyType({each.name: each for each in found})


def _if_well_posed(problem: Problem) -> Problem:
    """Keep a problem only if its answer has a plausible size, and differs from every mistake's."""
    for ask, value in zip(problem.asks, problem.answer, strict=True):
        keep(abs(value), ask.least, ask.most)
    wrong_answers = [mistake.answer for mistake in problem.slips]
    for one, other in itertools.combinations([problem.answer, *wrong_answers], 2):
        keep(_difference(one, other), _APART * problem.tolerance)
    if problem.find_flaw and not all(problem.find_flaw(*answer) for answer in wrong_answers):
        raise PoorDraw
    return problem


def _difference(one: Numbers, other: Numbers) -> float:
    """The largest relative difference between two answers. A size below 0.001 counts as 0.001."""
    return max(abs(a - b) / max(abs(a), abs(b), 1e-3) for a, b in zip(one, other, strict=True))
