"""Question 2: a verdict on force closure, with its proof."""

from typing import Any

import numpy as np

from ..._validation import Floats, brief, tuple_text
from ...analysis.closure import force_closure
from ...analysis.grasp import Grasp
from ..answers import Mistake, read_numbers, read_truth
from ..cases import JUDGING_MODULES, describe, draw_with_hull, on_block, unit
from ..question import Question


def _judge(answer: Any, g: Grasp) -> None:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Mistake("not a pair", f"Return two things, (closed, proof). You return {brief(answer)}.")
    verdict = force_closure(g)
    claim = read_truth(answer[0])
    rows = verdict.wrenches
    seen = f"The grasp with {describe(g)} is {verdict.status}."
    if claim and not verdict:
        rank = np.linalg.matrix_rank(rows, tol=1e-9)
        raise Mistake("a grasp is wrongly called closed", f"{seen} Its W has rank {rank}. You return True.")
    if verdict and not claim:
        raise Mistake("a closed grasp is rejected", f"{seen} You return False.")
    if claim:
        _judge_weights(answer[1], rows, seen)
    else:
        _judge_twist(answer[1], rows, seen)


def _judge_weights(proof: Any, rows: Floats, seen: str) -> None:
    weights = read_numbers(proof, (len(rows),), f"{len(rows)} weights, one for each primitive wrench")
    if weights.min() <= 1e-9 * np.abs(weights).max():
        raise Mistake("a weight is not positive", f"{seen} But your weights are {tuple_text(weights)}.")
    if np.abs(weights @ rows).max() > 1e-6 * weights.sum():
        raise Mistake("the weights do not cancel", f"{seen} But weights @ W is {tuple_text(weights @ rows)}.")


def _judge_twist(proof: Any, rows: Floats, seen: str) -> None:
    if proof is None:
        raise Mistake(
            "no escape is found", f"{seen} But your twist is None, as linprog's x is when it fails."
        )
    twist = read_numbers(proof, (3,), "an escaping twist of three numbers")
    if np.linalg.norm(twist) < 1e-9:
        raise Mistake("the escape is zero", f"{seen} But your twist is zero, which is no motion.")
    powers = rows @ unit(twist)
    if powers.min() < -1e-6:
        seen += f" But for your twist, W @ twist is along {tuple_text(powers)}. No entry may be negative."
        if powers.max() < 1e-6:
            raise Mistake("the escape is reversed", f"{seen} The opposite twist is an escape.")
        raise Mistake("the escape is blocked", seen)


def _same_outcome(yours: Any, wrong: tuple[bool, Floats | None]) -> bool:
    """Proofs differ from one program to the next, so compare only the verdict and the sort of proof."""

    def outcome(closed: Any, proof: Any) -> tuple[bool, str]:
        if proof is None:
            return read_truth(closed), "none"
        numbers = read_numbers(proof, (None,), wanted="")
        is_zero = np.abs(numbers).sum() < 1e-9
        return read_truth(closed), "zero" if is_zero else "some"

    try:
        return isinstance(yours, tuple | list) and len(yours) == 2 and outcome(*yours) == outcome(*wrong)
    except Mistake:
        return False


q2 = Question(
    judge=_judge,
    cases=[
        (on_block([(-40, 0), (40, 0)], 0.5),),
        (on_block([(-40, -20), (40, 20)], 0.2),),
        (on_block([(-40, 20), (40, -20)], 0.2),),
        (on_block([(-25, -30), (25, -30)], 0.5),),
        (on_block([(-25, 30), (25, 30)], 0.5),),
        (on_block([(-40, -20), (40, 20)], 0.5),),
        (on_block([(-40, 20), (40, -20)], 0.5),),
        (on_block([(-40, 0), (40, 0)], 0),),
        (on_block([(-40, 0), (40, 0)], 0.002),),
        (on_block([(40, 10)], 0.5),),
        (on_block([(-40, -10), (40, 0), (10, 30)], 0.4),),
        (on_block([(-40, 20), (20, 30), (30, 30)], 0.2),),
        (on_block([(-40, 0), (40, 0), (0, 30), (0, -30)], 0),),
    ],
    lesson='lesson 04, "The origin in the hull"',
    draw=draw_with_hull,
    off_limits=JUDGING_MODULES,
    kinds=[
        "not a pair",
        "a grasp is wrongly called closed",
        "a closed grasp is rejected",
        "a weight is not positive",
        "the weights do not cancel",
        "no escape is found",
        "the escape is zero",
        "the escape is reversed",
        "the escape is blocked",
    ],
    answers="hw2/prove",
    same=_same_outcome,
)
