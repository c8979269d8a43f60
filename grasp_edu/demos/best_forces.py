"""Drag a load, and watch the forces that balance it move in their cones."""

import numpy as np

from .._validation import Floats, explains_options
from ..analysis.force_results import Runaway
from ..analysis.forces import contact_forces
from ..analysis.grasp import Grasp
from ..analysis.matrix import grasp_matrix, tangents
from ..errors import Infeasible
from ..plots.graphs import Graph
from ..plots.objects import add_cones, add_fingers, add_motion, describe_motion, shape_scene
from ..plots.palette import contact_role
from ..plots.scene import Picture, Scene
from .controls import Menu, Slider
from .fingers import FingerDemo

_METRES_PER_NEWTON = 0.0045
_LARGEST_LOAD = 6.0
_LARGEST_FORCE_LIMIT = 10.0
_NOTCH = 0.5  # the load's components are multiples of this, in newtons
_OBJECTIVES = {"minimum total": "total", "minimax": "largest"}


class BestForcesDemo(FingerDemo):
    """Three fingers cradle a block. Choose what to minimise, and drag the load or a finger.

    Attributes
    ----------
    load : (2,) array
        The force on the block, at its centre, in newtons.
    """

    @explains_options
    def __init__(self, mu: float = 0.5) -> None:
        self._place_fingers("block", [(-0.04, 0), (0.04, 0), (0, -0.03)])
        self.load = np.array([3.0, -5.0])
        self.objective = Menu("Objective", ["least squares", *_OBJECTIVES], "minimax")
        self.friction = Slider("Friction μ", mu, 0, 1, 0.05)
        self.cap = Slider("Limit (N)", _LARGEST_FORCE_LIMIT, 1, _LARGEST_FORCE_LIMIT, 0.5)
        super().__init__([self.objective, self.friction, self.cap])

    @property
    def grasp(self) -> Grasp:
        return self.shape.grasp(self.positions, self.friction.value)

    def picture(self) -> Picture:
        g, wrench = self.grasp, np.append(self.load, 0)
        if self.objective.value == "least squares":
            return self._least_squares(g, wrench)
        try:
            objective = _OBJECTIVES[self.objective.value]
            best = contact_forces(g, wrench, objective=objective, max_normal=self.cap.value)
        except Infeasible as error:
            return self._refusal(g, error.proof)
        pushes = best.normal_forces
        caption = f"The normal forces total {pushes.sum():.2f} N, and the largest is {pushes.max():.2f} N."
        return Picture([self._body(g, best.forces), self._bars(pushes)], "It holds.", caption, "closed")

    def _least_squares(self, g: Grasp, wrench: Floats) -> Picture:
        matrix = grasp_matrix(g)
        components = np.linalg.lstsq(matrix, -wrench)[0]
        pushes, tangential = components.reshape(-1, 2).T
        forces = pushes[:, None] * g.normals + tangential[:, None] * tangents(g)[:, 0]
        scenes = [self._body(g, forces), self._bars(pushes)]
        if not np.allclose(matrix @ components, -wrench):
            caption = "The fingers are all at one point, so nothing resists a turn about it."
            return Picture(scenes, "Even least squares cannot balance this load.", caption, "open")
        faults = []
        for finger, (push, friction) in enumerate(zip(pushes, tangential, strict=True)):
            if push < -1e-9:
                faults.append(f"Finger {finger} would have to pull.")
            elif abs(friction) > self.friction.value * push + 1e-9:
                faults.append(f"Finger {finger} would slip.")
            elif push > self.cap.value + 1e-9:
                faults.append(f"Finger {finger} would exceed the force limit.")
        if faults:
            return Picture(
                scenes, "These forces balance, but no fingers can apply them.", " ".join(faults), "open"
            )
        return Picture(
            scenes,
            "It holds, but least squares does not guarantee that.",
            "Least squares ignores the friction cones and the force limit.",
            "closed",
        )

    def _refusal(self, g: Grasp, proof: Runaway) -> Picture:
        scenes = [self._body(g, np.zeros_like(g.points), proof), self._bars(None)]
        motion = f"Imagine that the block starts to {describe_motion(proof.grasp, proof.twist)}."
        if proof.blame == "friction":
            caption = f"{motion} The load drives that motion, and no finger can resist it with any force."
            return Picture(scenes, "No forces exist. There is too little friction.", caption, "open")
        share = proof.absorbed()[0].sum() / proof.power
        # Rounded down, so that a near miss does not read as 100%.
        caption = f"{motion} The fingers can remove only {int(100 * share + 1e-5)}% of the load's power."
        return Picture(scenes, "No forces exist. The force limit is too low.", caption, "open")

    def _body(self, g: Grasp, forces: Floats, proof: Runaway | None = None) -> Scene:
        fx, fy = self.load
        scene = shape_scene(self.shape, f"Drag the load: ({fx:zg}, {fy:zg}) N".replace("-", "−"))
        scene.alt = "Three fingers cradle a block, and each one's force is drawn with its friction cone"
        add_cones(scene, g, 0.024)
        if proof:
            add_motion(scene, proof.grasp, proof.twist, self.shape.outline(), self.shape.radius)
        tip = _METRES_PER_NEWTON * self.load
        scene.arrow(g.center, tip, "ink", 3)
        scene.dot(g.center)
        for finger, (point, force) in enumerate(zip(g.points, forces, strict=True)):
            scene.arrow(point, _METRES_PER_NEWTON * force, contact_role(finger), 3.5)
        add_fingers(scene, g)
        scene.handle(tip, "load", "ink", radius=6)
        return scene

    def _bars(self, pushes: Floats | None) -> Scene:
        fingers = {-0.6: "", 0: "0", 1: "1", 2: "2", 2.6: ""}
        newtons = {float(value): str(value) for value in range(-4, 13, 4)}
        alt = "A bar for each finger's normal force, under a line for the force limit"
        graph = Graph("How hard each finger pushes", alt, ("finger", "normal force (N)"), fingers, newtons)
        scene = graph.scene
        scene.line(graph.at([-0.6, 2.6], self.cap.value), "open", 2, dashed=True)
        scene.label(graph.at(2.6, self.cap.value), "limit", "open", shift=(-2, 11), anchor="end")
        if pushes is None:
            scene.label(graph.at(1, -2), "no forces to show", "muted", size=16)
            return scene
        for finger, push in enumerate(pushes):
            top = np.clip(push, -3, 11)
            corners = graph.at(finger + np.array([-0.25, 0.25, 0.25, -0.25]), [0, 0, top, top])
            scene.patch(corners, contact_role(finger))
            # Under the axis, the number never meets the limit's line.
            scene.label(graph.at(finger, min(top, 0)), f"{push:z.2f} N", shift=(0, -12), bold=True)
        return scene

    def drag(self, target: str, at: Floats) -> None:
        if target == "load":
            self._set_load(at / _METRES_PER_NEWTON)
        else:
            super().drag(target, at)

    def step(self, target: str, direction: Floats) -> None:
        if target == "load":
            self._set_load(self.load + _NOTCH * direction)
        else:
            super().step(target, direction)

    def _set_load(self, load: Floats) -> None:
        rounded = _NOTCH * np.round(load / _NOTCH)
        self.load = rounded.clip(-_LARGEST_LOAD, _LARGEST_LOAD)
