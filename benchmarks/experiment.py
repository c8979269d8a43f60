"""Simulates students who do the tabletop experiment, to see whether its effect is larger than its errors.

Each has a book of another size, whose pressure is uneven in a way that they do not know. The book obeys the
sum over its supports, and the pencil may slide. Run it with `python -m benchmarks.experiment`.
"""

from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import teacher_module
from grasp_edu.friction import Patch, push
from grasp_edu.friction.measured.logs import rotated

STUDENTS, DISTANCE, ERASER_MU, STEPS = 100, 80.0, 0.8, 8
#: Standard deviations. The ruler's is in millimetres, and the others are in degrees.
RULER, AIM, PROTRACTOR, TILT = 2.0, 2.0, 1.0, 1.5


def turn_of(patch: Patch, point: Floats, heading: float, distance: float) -> float:
    """Follow one push in the book's own axes, and return the turn in degrees."""
    angle, step = 0.0, distance / STEPS

    def rates(point: Floats, angle: float) -> tuple[Floats, float]:
        velocity = rotated(np.array([0.0, 1.0]), heading - angle)
        vx, vy, omega = push(patch, point, (0, 1), velocity, ERASER_MU).twist
        return velocity - np.array([vx - omega * point[1], vy + omega * point[0]]), omega

    for _ in range(STEPS):  # the midpoint method
        slip, omega = rates(point, angle)
        slip, omega = rates(point + slip * step / 2, angle + omega * step / 2)
        point, angle = point + slip * step, angle + omega * step
    return float(np.degrees(angle))


def simulated_readings(rng: np.random.Generator) -> dict[str, Any]:
    """One student's readings, in the form that the assignment asks for."""
    width, depth = rng.integers(190, 290), rng.integers(120, 200)
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-0.92, 0.92, 12), np.linspace(-0.88, 0.88, 8)))
    # From a cover that rests on its middle to one that rests on its corners.
    pressure = np.exp(rng.uniform(-2, 2) * (x**2 + y**2))
    patch = Patch(np.column_stack([x * width / 2, y * depth / 2]), pressure, mu=1)
    pushes = []
    for offset in np.repeat(5 * np.round(np.array([-0.4, -0.2, 0, 0.2, 0.4]) * width / 5), 3):
        point = np.array([offset + rng.normal(0, RULER), -depth / 2])
        turn = turn_of(patch, point, np.radians(rng.normal(0, AIM)), DISTANCE + rng.normal(0, RULER))
        pushes.append((offset, round(turn + rng.normal(0, PROTRACTOR))))
    tilts = rng.normal(rng.uniform(14, 30), TILT, 5).round()
    return {"width": width, "depth": depth, "distance": DISTANCE, "tilts": tilts, "pushes": np.array(pushes)}


def main() -> None:
    rng, table_of = np.random.default_rng(0), teacher_module("experiment/own_numbers").table_of
    tables = np.array([table_of(simulated_readings(rng)) for _ in range(STUDENTS)])
    _, turns, bars, predicted = np.moveaxis(tables[:, [0, 1, 3, 4]], 2, 0)
    print(f"{STUDENTS} simulated students, at the offsets other than 0. The 5th, 50th and 95th percentiles:")
    for name, values in {
        "size of the mean turn (°)": np.abs(turns),
        "error bar (°)": bars,
        "turn / error bar": np.abs(turns) / bars,
        "measured / predicted": turns / predicted,
    }.items():
        print(f"  {name:28}", *(f"{value:6.2f}" for value in np.percentile(values, [5, 50, 95])))
    print(f"The smallest turn is {(np.abs(turns) / bars).min():.1f} error bars.")
    print(f"{(np.abs(turns - predicted) > 2 * bars).mean():.0%} miss the prediction by over two error bars.")


if __name__ == "__main__":
    main()
