"""Question 3: where one more contact makes a fixture hold."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.closure import form_closure
from ...plots.objects import describe_motion, grasp_scene
from ...plots.regions import escape_scene
from ...shapes import Polygon
from ..answers import Mistake, read_numbers
from ..cases import FAILING, listed
from ..question import Question
from .fixtures import CHANNEL, CROSS, NEST, PINWHEEL, SQUARE, WEDGE, metres, read_contacts

_POSSIBLE = "a clamp is possible"
_LOOSE = "the part can still move with the clamp"


def _why_missed(share: float) -> str:
    if share < 0.05:
        return f"A search can miss them if it tests fewer than {np.ceil(1 / share):.0f} evenly spaced points."
    return "Does your search continue after a place that fails, and can its test ever pass?"


def _judge(answer: Any, vertices: Floats, points: Floats, *, expected: float) -> None:
    shape = Polygon(vertices)
    g = shape.grasp_near(points)
    seen = f"The part has the vertices {listed(vertices)}, and the contacts are at {listed(points)}."
    share = expected  # the fraction of the outline on which a clamp holds the part
    if isinstance(answer, str) and answer == "impossible":
        if share:
            advice = (
                f'{seen} You return "impossible", but the places that work cover {share:.1%} of the outline. '
                f"{_why_missed(share)}"
            )
            raise Mistake(_POSSIBLE, advice, escape_scene(g, shape))
        return
    try:
        point = read_numbers(answer, (2,), 'one point (x, y), or the word "impossible"')
        read_contacts([point], shape, 1)
    except Mistake as mistake:
        advice = f"{seen} {mistake.advice}".replace("Finger 0", "Your clamp")
        is_fraction = isinstance(answer, float) and 0 <= answer <= 1
        if is_fraction and form_closure(shape.grasp_near([*g.points, shape.contact(answer)[0]])):
            advice += (
                " Your number works as a fraction of the distance round the outline. "
                "Return the point that lies there."
            )
        raise Mistake(mistake.kind, advice, grasp_scene(g, shape, cones=0.3, title=FAILING)) from None
    clamped = shape.grasp_near([*g.points, point])
    if not (verdict := form_closure(clamped)):
        remedy = "A clamp must block every free motion." if share else "No single clamp can hold this part."
        if verdict.status == "marginal":
            remedy += ' A marginal fixture does not hold the part, so accept only "closed".'
        motion = describe_motion(clamped, verdict.escape)
        advice = (
            f"{seen} With your clamp at {tuple_text(point)}, "
            f"the verdict is {verdict.status}, and the part can {motion}. {remedy}"
        )
        raise Mistake(_LOOSE, advice, escape_scene(clamped, shape))


_HEXAGON = [(30, 0), (15, 26), (-15, 26), (-30, 0), (-15, -26), (15, -26)]
q3 = Question(
    judge=_judge,
    cases=[
        *[(metres(SQUARE), metres(points)) for points in ([*NEST, (0, 30)], PINWHEEL, CHANNEL, NEST, CROSS)],
        (metres(WEDGE), metres([(10, 0), (50, 0), (0, 15)])),
        (metres(WEDGE), metres([(30, 0), (0, 30)])),
        (metres(_HEXAGON), metres([(-10, -26), (10, -26), (-22.5, 13)])),
        # In these, the places that work cover little more than 1% of the outline.
        *[(metres(WEDGE), metres([(x, 0), (x + 3.4, 0), (0, 15)])) for x in (12, 27, 41)],
    ],
    lesson='lesson 11, "When a clamp helps"',
    kinds=[_POSSIBLE, _LOOSE],
    answers="hw5/clamp",
)
