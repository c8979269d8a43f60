"""The results of a question's right and wrong answers on its visible cases.

Students get these results in place of the answers. They are enough to judge and diagnose the visible
cases, and say nothing about a hidden one.
"""

import copy
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._calls import CallResult, Failure, attempt
from ..errors import GraspError
from ..feedback import CommonMistake
from .teacher import TeacherAnswers

Case = tuple[Any, ...]

# Results are compared to 6 digits, so the digits after these would only record one computer's rounding.
_DIGITS = 9
# In each case's list of results, this index stands for any right result.
_RIGHT = 0


@dataclass(frozen=True)
class Recording:
    """One question's recorded results.

    Attributes
    ----------
    sources
        The digest of the files that the results came from.
    expected
        For each case, what the judge compares with.
    mistakes
        The common mistakes, without their functions.
    results
        For each case, the different results of the wrong answers. The first is None, which stands for
        any right result. So the recording of a design question holds no design that passes.
    wrong_answers
        For each set of mistakes, by their indices, the index of its result on each case.
    """

    sources: str
    expected: list[Any]
    mistakes: list[CommonMistake]
    results: list[list[CallResult | None]]
    wrong_answers: dict[tuple[int, ...], list[int]]

    def fitting(self, agrees: Callable[[int, CallResult | None], bool]) -> list[tuple[int, ...]]:
        """Return the smallest sets of mistakes that give the student's result on every case.

        ``agrees`` takes the index of a case and a recorded result, and compares that with the student's.
        """
        fitting = self.wrong_answers
        for case, results in enumerate(self.results):
            candidates = {indices[case] for indices in fitting.values()}
            agreeing = {index for index in candidates if agrees(case, results[index])}
            fitting = {parts: indices for parts, indices in fitting.items() if indices[case] in agreeing}
        fewest = min(map(len, fitting), default=0)
        return [parts for parts in fitting if len(parts) == fewest]

    def spoils(self, mistake: int, case: int) -> bool:
        """Say whether one mistake, by itself, makes the result of a case wrong."""
        return self.wrong_answers[(mistake,)][case] != _RIGHT


def record(
    answers: TeacherAnswers, cases: Sequence[Case], is_right: Callable[..., bool], sources: str
) -> str:
    """Run the answers on the cases, and return the recording as JSON.

    ``is_right`` takes a result, its case, and what is expected in that case.
    """
    expected = [answers.expected_for(case) for case in cases]
    results: list[list[Any]] = [[None] for _ in cases]
    # For each case, the index of every result so far, by its JSON. Equal results are stored only once.
    known: list[dict[str, int]] = [{} for _ in cases]
    wrong_answers = {}
    for parts, answer in answers.wrong_answers():
        indices = []
        for number, case in enumerate(cases):
            result = run(answer, case)
            plain = _plain_result(result)
            key = json.dumps(plain)
            if key not in known[number]:
                if not result.failure and is_right(result.value, case, expected[number]):
                    known[number][key] = _RIGHT
                else:
                    known[number][key] = len(results[number])
                    results[number].append(plain)
            indices.append(known[number][key])
        wrong_answers["+".join(map(str, parts))] = indices
    content = {
        "sources": sources,
        "expected": [_plain(value, lambda numbers: numbers) for value in expected],
        "mistakes": [[mistake.kind, mistake.advice] for mistake in answers.mistakes],
        "results": results,
        "wrong_answers": wrong_answers,
    }
    return json.dumps(content, separators=(",", ":")) + "\n"


def read_recording(text: str) -> Recording:
    content = json.loads(text)
    wrong_answers = {}
    for key, indices in content["wrong_answers"].items():
        parts = tuple(map(int, key.split("+")))
        wrong_answers[parts] = indices
    return Recording(
        sources=content["sources"],
        expected=[_restored(value) for value in content["expected"]],
        mistakes=[CommonMistake(kind, advice, answer=None) for kind, advice in content["mistakes"]],
        results=[[_restored_result(plain) for plain in of_case] for of_case in content["results"]],
        wrong_answers=wrong_answers,
    )


def run(answer: Callable[..., Any], case: Case) -> CallResult:
    """Call one of the teacher's wrong answers, which may raise an error or warn as a student's would."""
    return attempt(lambda: answer(*copy.deepcopy(case)), off_limits=(), output=io.StringIO(), source="")


def _rounded(numbers: np.ndarray) -> np.ndarray:
    """Drop the last digits, and write zero for a number that is no larger than a rounding error."""
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=0.0)
    noise = max(1e-13 * largest, 1e-15)
    rounded = [0.0 if abs(number) < noise else float(f"{number:.{_DIGITS}g}") for number in numbers.flat]
    return np.reshape(rounded, numbers.shape)


def _plain_result(result: CallResult) -> dict[str, Any]:
    if result.failure:
        return {"raises": result.failure.name}
    return {"is": _plain(result.value, _rounded)}


def _plain(value: Any, rounded: Callable[[np.ndarray], np.ndarray]) -> Any:
    """Return a result in the types that JSON has."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list):
        return [_plain(part, rounded) for part in value]
    if isinstance(value, tuple):
        return {"tuple": _plain(list(value), rounded)}
    if isinstance(value, dict):
        return {"dict": _plain([list(pair) for pair in value.items()], rounded)}
    numbers = np.asarray(value)
    if numbers.dtype.kind not in "biuf":
        raise GraspError(
            f"An answer returns a {type(value).__name__}, which cannot be recorded. "
            "Return real numbers, arrays, text or None, or a tuple, list or dict of those."
        )
    if numbers.dtype.kind == "f":
        numbers = rounded(numbers)
    return {"array": numbers.ravel().tolist(), "shape": numbers.shape} if numbers.ndim else numbers.item()


def _restored(plain: Any) -> Any:
    match plain:
        case {"array": numbers, "shape": shape}:
            return np.reshape(numbers, shape)
        case {"tuple": parts}:
            return tuple(_restored(parts))
        case {"dict": pairs}:
            return dict(_restored(pairs))
        case list():
            return [_restored(part) for part in plain]
    return plain


def _restored_result(plain: dict[str, Any] | None) -> CallResult | None:
    if plain is None:
        return None
    if "raises" in plain:
        return CallResult(failure=Failure(plain["raises"], message=""))
    return CallResult(_restored(plain["is"]))
