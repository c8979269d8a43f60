"""The grasp with the highest ε, compared under random errors with a more robust one."""

import numpy as np

from .._validation import explains_options
from ..analysis.closure import force_closure
from ..analysis.grasp import Grasp
from ..analysis.quality import epsilon
from ..analysis.statistics import Estimate
from ..plots.objects import add_fingers, shape_scene
from ..plots.scene import Picture, Scene
from ..shapes import Polygon, Shape, sample_antipodal
from ..shapes.robustness import perturbed_grasps
from ..shapes.shape import check_shape
from .controls import Slider
from .demo import Demo

_HALF_SPINDLE = np.array([[-20, -18], [20, -18], [50, -3], [50, 3]]) / 1000
SPINDLE = Polygon(np.vstack([_HALF_SPINDLE, -_HALF_SPINDLE]))

_TRIALS, _DRAWN, _CANDIDATES = 4000, 24, 40
_MU = 0.4


class RobustnessDemo(Demo):
    """Two pinches on a spindle, each tried 4,000 times with the same random errors.

    Parameters
    ----------
    shape : Shape
        A part of your own. Among some random pinches on it, the demo compares the one with the highest ε
        and the most forgiving of the rest.

    Attributes
    ----------
    plans : dict of Grasp
    """

    @explains_options
    def __init__(self, shape: Shape | None = None) -> None:
        self.shape = SPINDLE if shape is None else shape
        check_shape(self.shape, "RobustnessDemo")
        self.plans = _spindle_plans() if shape is None else _rival_plans(shape)
        self.position = Slider("Object position (mm)", 2, 0, 8, 0.1)
        self.angle = Slider("Object angle (°)", 0, 0, 15, 0.5)
        self.placement = Slider("Finger placement (mm)", 0, 0, 8, 0.1)
        self.friction = Slider("Friction error", 0, 0, 0.3, 0.01)
        super().__init__([self.position, self.angle], [self.placement, self.friction])

    def picture(self) -> Picture:
        higher_plan, lower_plan = self.plans.items()  # by their ε
        higher, higher_scene = self._try(*higher_plan)
        lower, lower_scene = self._try(*lower_plan)
        if lower.interval[0] > higher.interval[1]:
            headline = "The grasp with the lower ε stays closed more often."
        elif higher.interval[0] > lower.interval[1]:
            headline = "The grasp with the higher ε stays closed more often."
        else:
            headline = "These trials cannot tell the two grasps apart."
        caption = (
            f"Each slider sets the standard deviation of one error. The lines show the pushes in "
            f"{_DRAWN} of the {_TRIALS:,} trials: solid green if closed, dashed red if not."
        )
        return Picture([higher_scene, lower_scene], headline, caption)

    def _try(self, name: str, plan: Grasp) -> tuple[Estimate, Scene]:
        outcomes = perturbed_grasps(
            plan,
            self.shape,
            position=self.position.value / 1000,
            angle=np.radians(self.angle.value),
            placement=self.placement.value / 1000,
            friction=self.friction.value,
            trials=_TRIALS,
        )
        closed = force_closure(outcomes).closed
        estimate = Estimate(int(closed.sum()), _TRIALS)
        reach = 1.2 if self.shape is SPINDLE else 1.55  # a tall part must leave room for the labels
        scene = shape_scene(self.shape, f"Held {name}: ε = {epsilon(plan):.3f} as planned", reach=reach)
        subject = "A spindle" if self.shape is SPINDLE else "The part"
        scene.alt = f"{subject} held {name} stays closed in {estimate}"
        zoom = self.shape.radius / SPINDLE.radius
        failures_last = np.argsort(~closed[:_DRAWN], kind="stable")
        for trial in failures_last:
            for point, normal in zip(outcomes.points[trial], outcomes.normals[trial], strict=True):
                role = "closed" if closed[trial] else "open"
                scene.line([point, point + 0.016 * zoom * normal], role, 1.2, dashed=not closed[trial])
        add_fingers(scene, plan, movable=False)
        top = self.shape.outline().max(axis=0) - [self.shape.extents[0] / 2, 0]
        top[1] = min(top[1] + 0.027 * zoom, scene.bounds[1, 1] - 12 * scene.pixel)
        scene.label(top, f"closed in {estimate.probability:.1%}", size=18, bold=True)
        low, high = estimate.interval
        scene.label(top, f"95% interval {low:.1%} to {high:.1%}", "muted", shift=(0, -23))
        return estimate, scene


def _spindle_plans() -> dict[str, Grasp]:
    return {
        "by the tips": SPINDLE.grasp_near([(-0.05, 0), (0.05, 0)], _MU),
        "by the waist": SPINDLE.grasp_near([(0, -0.018), (0, 0.018)], _MU),
    }


def _rival_plans(shape: Shape) -> dict[str, Grasp]:
    pinches = [shape.grasp_near(pair, _MU) for pair in sample_antipodal(shape, _MU, _CANDIDATES).points]
    best, *others = sorted(pinches, key=epsilon, reverse=True)

    def chance(g: Grasp) -> float:
        return force_closure(perturbed_grasps(g, shape, position=0.002, trials=100)).closed.mean()

    return {"for the best ε": best, "another way": max(others, key=chance)}
