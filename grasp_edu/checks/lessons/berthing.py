"""Practice in lessons 12 and 13."""

from typing import Any

import numpy as np

from ...cubesat import Capture, impact
from ...feedback.units import DEGREES, METRES_A_SECOND, MILLIMETRES, MILLIMETRES_A_SECOND, RADIANS
from .expect import Judges, expect
from .units import in_wrong_units, work_out


def _side_room(answer: Any) -> str:
    def room(alpha: float, side: float, tip: float) -> float:
        return (side * np.cos(alpha) - side * np.sin(alpha) - tip) / 2

    givens = ("θ", np.radians(20), RADIANS), ("the body's side", 100, MILLIMETRES), ("h", 30, MILLIMETRES)
    right, unit_mistakes = work_out(room, *givens, unit=MILLIMETRES)
    level = room(0, 100, 30)
    mistakes = [
        (2 * right, "That is the whole range, from lowest to highest. Δy is measured from the centre."),
        (level, "That is the range for a body that is not turned. Turning lowers one of the top corners."),
        (right + 15, "The corner must be beyond the end of the fingertip, so subtract half of its length."),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Find the height of the lower of the two top corners, and subtract h/2.")
    return f"The turn has reduced the range by {1 - right / level:.0%}."


def _corner_tip(answer: Any) -> str:
    givens = ("y", 2, MILLIMETRES), ("r", 226.3 / np.sqrt(2), MILLIMETRES), ("θ", np.radians(1), RADIANS)
    tip, unit_mistakes = work_out(
        lambda y, r, alpha: np.sqrt(8) * (y + r * np.sin(alpha)), *givens, unit=MILLIMETRES
    )
    reach = tip / np.sqrt(8)
    mistakes = [
        (reach, "That is w, the half-width of the zone. The fingertip's length is h = 2√2·w."),
        (2 * reach, "That is the width of the V's mouth. Its legs slope at 45°, so they are longer."),
        (
            4 * np.sqrt(2),
            "That allows only for the error of 2 mm. The turn moves the corner by r·sin θ as well.",
        ),
        (np.sqrt(8) * (reach - 2), "That allows only for the turn. The two errors add."),
        (np.sqrt(8) * (2 + (reach - 2) / np.sqrt(2)), "r is half of the diagonal, not half of the side."),
        *unit_mistakes,
    ]
    expect(answer, tip, mistakes, "Set w = y + r·sin θ, in millimetres, and solve for h.")
    return "The error of 1° needs more of the fingertip's length than the error of 2 mm does."


def _square_turn(side: float) -> float:
    return np.degrees(Capture(side, side, 0.01, "corner").limits().alpha)


def _rectangle_turn(answer: Any) -> str:
    right = np.degrees(Capture(0.1, 0.2263, 0.01, "corner").limits().alpha)
    mistakes = [
        (_square_turn(0.1), "That is a 1U. A 6U's longer side is 226.3 mm."),
        (_square_turn(0.2263), "That is a 12U. A 6U's shorter side is 100 mm."),
        (
            np.degrees(np.arcsin(2263 / (100**2 + 226.3**2))),  # h·b / (a² + b²), in millimetres
            "That is for the direction with the larger limit. Try the other direction.",
        ),
        (np.degrees(Capture(0.1, 0.2263, 0.01).limits().alpha), 'That is the side grasp. Ask for "corner".'),
        *in_wrong_units(lambda: right, unit=DEGREES),
    ]
    expect(answer, right, mistakes, 'Read cubesat.Capture(0.1, 0.2263, 0.01, "corner").limits().alpha.')
    return (
        "That limit is even smaller than a 12U's. One leg lies almost along x, so it widens the zone very "
        "little."
    )


def _tumbling_time(answer: Any) -> str:
    spin = np.radians(3)
    w, r = 12 / np.sqrt(8), 100 / np.sqrt(2)
    givens = [
        ("h", 12, MILLIMETRES),
        ("the drift", 8, MILLIMETRES_A_SECOND),
        ("r", r, MILLIMETRES),
        ("each second's turn", spin, RADIANS),
    ]
    time, unit_mistakes = work_out(lambda h, drift, r, spin: h / np.sqrt(8) / (drift + r * spin), *givens)
    mistakes = [
        (w / 8, "That leaves out the spin, which moves the corner at rω."),
        (w / (8 + 50 * spin), "r is half of the diagonal, not half of the side."),
        (w / (8 - r * spin), "That is the slower corner. The faster one leaves first."),
        *unit_mistakes,
    ]
    expect(answer, time, mistakes, "Divide w = h/(2√2) by the faster corner's speed, the drift plus rω.")
    return f"Without the spin, the body would stay in the zone for {w / 8:.2f} s."


def _stiffest_pad(answer: Any) -> str:
    def stiffest(speed: float, damping: float = 0.0) -> float:
        return (10 / impact(24, speed, 1, damping).force) ** 2

    finger = Capture(0.2263, 0.2263, 0.01).closing_speed(1)
    right = stiffest(finger + 0.01)
    mistakes = [
        (stiffest(finger), "Add the body's own 10 mm/s to the finger's speed."),
        (stiffest(0.01), "The finger is moving too, and much faster than the body."),
        (stiffest(2 * finger + 0.01), "Each finger travels Δx, which is half of the spare opening."),
        (np.sqrt(right), "That is √k. Square it."),
        (stiffest(finger + 0.01, 0.3), "That formula assumes damping, but this pad has none."),
        *in_wrong_units(stiffest, ("the speed", finger + 0.01, METRES_A_SECOND)),
        *in_wrong_units(lambda own: stiffest(finger + own), ("the body's speed", 0.01, METRES_A_SECOND)),
    ]
    expect(answer, right, mistakes, "Solve 10 = v√(km) for k, with v in metres per second.")
    return (
        "The disadvantage is that the pad is compressed by "
        f"{1000 * impact(24, finger + 0.01, right).stroke:.1f} mm."
    )


def _earliest_start(answer: Any) -> str:
    latest, earliest = 1000 * np.array(Capture(0.1, 0.1, 0.01).early_start(0.06, 1))
    givens = ("the speed", 60, MILLIMETRES_A_SECOND), ("Δy", earliest - 60, MILLIMETRES)
    mistakes = [
        (
            latest,
            "That is the last moment for a capture. The first moment comes while the body is farther away.",
        ),
        (60, "That puts the body at the centre. It only needs to have reached the near edge of the zone."),
        (60 + 10 / np.sqrt(8), "That uses the corner grasp's Δy. These tips are flat."),
        *in_wrong_units(lambda speed, room: speed * 1 + room, *givens, unit=MILLIMETRES),
    ]
    expect(answer, earliest, mistakes, "Add the side grasp's Δy to the distance that the body covers in 1 s.")
    return f"A capture remains possible until the body is {latest:.0f} mm away."


JUDGES: Judges = {
    "12.1": _side_room,
    "12.2": _corner_tip,
    "12.3": _rectangle_turn,
    "13.1": _tumbling_time,
    "13.2": _earliest_start,
    "13.3": _stiffest_pad,
}
