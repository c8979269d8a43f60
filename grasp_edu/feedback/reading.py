"""Reading a student's answer as numbers."""

from typing import Any

from .._validation import Floats, as_floats, brief
from ..errors import GraspError
from .mistakes import Mistake

WRONG_SHAPE = "wrong shape"
#: The kinds of mistake that the readers below raise.
READING_KINDS = ("nothing returned", "not finite numbers", WRONG_SHAPE, "not True or False")


def read_numbers(answer: Any, shape: tuple[int | None, ...], wanted: str) -> Floats:
    """Return the answer as an array of the given shape, in which None stands for any size."""
    if answer is None:
        raise Mistake(
            "nothing returned", f"Your answer is None, not {wanted}. Is a return statement missing?"
        )
    try:
        array = as_floats(answer, "Your answer")
    except GraspError as error:
        raise Mistake("not finite numbers", f"{error} The question asks for {wanted}.") from None
    # A number may come in a list of one, and a vector may come as a row or a column.
    if len(shape) <= 1 and None not in shape and array.squeeze().shape == shape:
        return array.squeeze()
    if _fits(array.shape, shape):
        return array
    advice = f"Your answer has shape {array.shape}, but the question asks for {wanted}."
    if _fits(array.T.shape, shape):
        advice += " Its transpose has that shape."
    elif isinstance(answer, tuple) and len(answer) == 2 and _fits(array.shape[1:], shape):
        advice += " You return a pair, and each of its two items has that shape. Return just one."
    raise Mistake(WRONG_SHAPE, advice)


def _fits(actual: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
    if len(actual) != len(wanted):
        return False
    return all(needed is None or needed == size for needed, size in zip(wanted, actual, strict=True))


def read_number(answer: Any, wanted: str = "one number") -> float:
    return float(read_numbers(answer, (), wanted))


def read_truth(answer: Any) -> bool:
    value = read_number(answer, "True or False")
    if value not in (0, 1):
        raise Mistake("not True or False", f"Your answer is {brief(answer)}, not True or False.")
    return bool(value)
