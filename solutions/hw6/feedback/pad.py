"""The right answer and the common mistakes of question 5."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.integrate import solve_ivp

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    mass: float,
    speed: float,
    stiffness: float,
    damping: float,
    *,
    damper: Callable[[float, float, float], float] = lambda zeta, k, m: 2 * zeta * np.sqrt(k * m),
    unit_mass: bool = False,
    seconds: float | None = None,
    samples: int = 451,
    force: Callable[[Floats, Floats], float] = lambda spring, damper: (spring + damper).max(),
    given: Callable[[Floats], Floats] = np.asarray,
) -> Floats:
    c = damper(damping, stiffness, mass)
    times = np.linspace(0, seconds or 2 * np.sqrt(mass / stiffness), samples)
    # The motion is a sum of two exponentials. The tiny term keeps their rates apart at critical damping.
    first, second = np.roots([1 if unit_mass else mass, c + 1e-9j * np.sqrt(stiffness * mass), stiffness])
    one, other = (speed * np.exp(rate * times) / (first - second) for rate in (first, second))
    depth, rate = (one - other).real, (first * one - second * other).real
    return given(np.array([force(stiffness * depth, c * rate), depth.max()]))


def _underdamped_only(mass: float, speed: float, stiffness: float, damping: float) -> Floats:
    return answer(mass, speed, stiffness, damping) if damping < 1 else np.full(2, np.nan)


def _at_solver_steps(mass: float, speed: float, stiffness: float, damping: float, span: float) -> Floats:
    c = 2 * damping * np.sqrt(stiffness * mass)
    depth, rate = solve_ivp(
        lambda _, state: [state[1], -(stiffness * state[0] + c * state[1]) / mass],
        (0, span * np.sqrt(mass / stiffness)),
        [0, speed],
    ).y
    return np.array([(stiffness * depth + c * rate).max(), depth.max()])


_DAMPER = "The argument damping is the damping ratio ζ, so the damper's coefficient is c = 2ζ√(km)."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "only the spring's force is counted",
        "The damper pushes on the panel too.",
        force=lambda spring, _: spring.max(),
    ),
    mistake(
        "the two peaks are added",
        "The forces of the spring and the damper are largest at different times. "
        "Add the two forces first, and then take the maximum.",
        force=lambda spring, damper: spring.max() + damper.max(),
    ),
    mistake(
        "the damper's force is subtracted",
        "While the pad is being compressed, both the spring and the damper push back.",
        force=lambda spring, damper: (spring - damper).max(),
    ),
    mistake("the damping force is too small", _DAMPER, damper=lambda *_: 0),
    mistake("the damping force is too small", _DAMPER, damper=lambda zeta, *_: zeta),
    mistake(
        "the damping coefficient is halved",
        f"{_DAMPER} Remember the factor of 2.",
        damper=lambda zeta, k, m: zeta * np.sqrt(k * m),
    ),
    mistake(
        "the coefficient is per unit mass",
        f"2ζ√(k/m) is c/m. {_DAMPER}",
        damper=lambda zeta, k, m: 2 * zeta * np.sqrt(k / m),
    ),
    *[
        mistake(
            "the time span is fixed",
            "The duration of the impact is proportional to √(m/k), "
            "so make your time span proportional to it too.",
            seconds=seconds,
            samples=samples,
        )
        for seconds, samples in [(0.045, 451), (0.05, 451), (0.1, 451), (0.1, 1000), (1, 1000)]
    ],
    *[
        CommonMistake(
            "the peak falls between the solver's steps",
            "solve_ivp takes long steps. Give it a fine t_eval, and a small rtol and atol.",
            partial(_at_solver_steps, span=span),
        )
        for span in (2, np.pi, 2 * np.pi, 10)
    ],
    mistake(
        "the larger of two peaks is taken",
        "The spring and the damper push at the same time. "
        "Add the two forces first, and then take the maximum.",
        force=lambda spring, damper: max(spring.max(), damper.max()),
    ),
    mistake("the results are swapped", "Return the force first, and then the stroke.", given=np.flip),
    mistake("the stroke is in millimetres", "Return metres.", given=lambda results: results * [1, 1000]),
    mistake(
        "the mass is left out of the motion",
        "The acceleration is the force divided by the mass.",
        unit_mass=True,
    ),
    CommonMistake(
        "only ζ below 1 is handled",
        "√(1 − ζ²) is 0 at ζ = 1, and not real above it. "
        "Solve those cases too, or integrate the motion numerically.",
        _underdamped_only,
    ),
]
TOGETHER = 2
NO_CREDIT = ["the time span is fixed"]  # lesson 13's own code
