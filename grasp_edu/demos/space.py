"""A grasp in space that turns under the mouse."""

import numpy as np

from .._validation import Floats, brief, check_choice, explains_options
from ..analysis.closure import Verdict, force_closure
from ..analysis.grasp import Grasp
from ..analysis.quality import epsilon
from ..errors import GraspError
from ..plots.hulls import view_matrix
from ..plots.objects import FINGER_RADIUS
from ..plots.scene import Picture
from ..plots.solids import describe_screw, solid_scene
from ..shapes import Box, Cylinder, Mesh, Solid, Sphere
from .controls import Menu, Slider
from .demo import Demo
from .fingers import finger_number
from .playground import HEADLINES
from .turntable import Turntable

SOLIDS: dict[str, Solid] = {
    "box": Box(0.08, 0.06, 0.05),
    "sphere": Sphere(0.04),
    "cylinder": Cylinder(0.06, 0.07),
}

# Each hand has the directions that its fingers come from, and its torsion.
_PINCH = [(-1, 0, 0), (1, 0, 0)]
_HANDS = {
    "two hard fingers": (_PINCH, 0.0),
    "two soft fingers": (_PINCH, 0.005),
    "three hard fingers": ([(-1, 0, 0), (0.9, -0.4, 0), (0.9, 0.4, 0)], 0.0),
}


class SpaceDemo(Demo):
    """Drag the background to turn the object, or drag a finger over its surface.

    Parameters
    ----------
    hand : str
        "two hard fingers", "two soft fingers" (with a torsion of 5 mm) or "three hard fingers".
    solid : Solid
        An object of your own, such as a mesh from `shapes.load`.
    """

    why_not_live = "This demo tests round friction cones with Clarabel, which does not run in a browser."

    @explains_options
    def __init__(
        self, hand: str = "two hard fingers", mu: float = 0.5, *, solid: Solid | None = None
    ) -> None:
        check_choice(hand, "hand", _HANDS)
        if solid is not None and not isinstance(solid, Solid):
            raise GraspError(f"solid must be a solid, such as shapes.parts.mug(), not {brief(solid)}.")
        self._solids = SOLIDS if solid is None else {"your part": solid} | SOLIDS
        names = list(self._solids)
        self.solid_menu = Menu("Object", names, names[0])
        self.hand_menu = Menu("Hand", list(_HANDS), hand)
        self.edge_menu = Menu("Edges", ["round", "4", "8", "12"], "round")
        self.friction = Slider("Friction μ", mu, 0, 1.5, 0.01)
        self.view = Turntable()
        # During a drag: from the finger's disc to the pointer, and whether the finger is on the near side.
        self._grip = np.zeros(2)
        self._in_front = True
        self._place_fingers()
        for menu in (self.solid_menu, self.hand_menu):
            menu.listeners.append(self._place_fingers)
        super().__init__([self.solid_menu, self.hand_menu, self.edge_menu, self.friction])

    @property
    def solid(self) -> Solid:
        return self._solids[self.solid_menu.value]

    @property
    def grasp(self) -> Grasp:
        """The grasp on show."""
        _, torsion = _HANDS[self.hand_menu.value]
        return self.solid.grasp_near(self._aims, self.friction.value, torsion=torsion)

    def _place_fingers(self) -> None:
        """Each finger has an aim, which is a point in space. It touches the surface nearest to that point."""
        directions, _ = _HANDS[self.hand_menu.value]
        self._aims = self.solid.centroid + self.solid.radius * np.array(directions)

    def picture(self) -> Picture:
        g, view, choice = self.grasp, self.view, self.edge_menu.value
        edges = choice if choice == "round" else int(choice)
        verdict = force_closure(g, edges)
        title = "Drag the background to turn it, or drag a finger"
        scene = solid_scene(
            g,
            self.solid,
            verdict=verdict,
            edges=edges,
            yaw=view.yaw,
            pitch=view.pitch,
            title=title,
            size=(480, 380),
        )
        scene.surface = "object"
        if edges != "round" and not verdict and force_closure(g):
            caption = (
                f"Only the {edges}-edge pyramids fail to resist the dashed motion. With round cones, the "
                f"grasp is in force closure. ε\u00a0=\u00a0{verdict.margin:.3f}."
            )
            return Picture(
                [scene], f"The pyramids call this grasp {verdict.status}.", caption, verdict.status
            )
        return Picture([scene], HEADLINES[verdict.status], _caption(g, verdict, edges), verdict.status)

    @property
    def _camera(self) -> Floats:
        return view_matrix(self.view.yaw, self.view.pitch)

    @property
    def _standoff(self) -> float:
        """How far from the surface the middle of a finger's disc is drawn."""
        return FINGER_RADIUS * self._shown.scenes[0].pixel

    def press(self, target: str, at: Floats) -> None:
        if target == "object":
            self.view.press(at / self.solid.radius)
            return
        point, normal = self.solid.project(self._aims[finger_number(target)])
        standoff = 0 if isinstance(self.solid, Mesh) else self._standoff
        self._grip = at - self._camera[:2] @ (point - standoff * normal)
        # The object is see-through. A finger that is taken on its far side stays on that side.
        self._in_front = bool(normal @ self._camera[2] < 1e-9)

    def drag(self, target: str, at: Floats) -> None:
        if target == "object":
            self.view.drag(at / self.solid.radius)
            return
        if isinstance(self.solid, Mesh):
            self._aims[finger_number(target)] = self._face_under(self.solid, at - self._grip)
            return
        point, normal = self.solid.project(self._disc_under(at - self._grip))
        # Go out along the normal to the sphere on which the arrow keys move a finger's aim.
        along = point @ normal
        out = along + np.sqrt(max(along**2 + self.solid.radius**2 - point @ point, 0))
        self._aims[finger_number(target)] = point - max(out, 1e-6) * normal

    def _disc_under(self, at: Floats) -> Floats:
        """Slide a finger's disc along the line of sight until it touches the object, or comes nearest."""
        reach = (self.solid.radius + self._standoff) * (1 if self._in_front else -1)
        line = at @ self._camera[:2] + np.outer(np.linspace(reach, -reach, 800), self._camera[2])
        gaps = np.linalg.norm(line - self.solid.project(line)[0], axis=1)
        return line[np.argmin(np.maximum(gaps, self._standoff))]

    def _face_under(self, mesh: Mesh, at: Floats) -> Floats:
        """Where the line of sight meets a mesh, or if it misses, its point at the centroid's depth."""
        toward = self._camera[2] * (1 if self._in_front else -1)
        beside_centroid = np.append(at, mesh.centroid @ self._camera[2]) @ self._camera
        outside = beside_centroid + 2 * mesh.radius * toward
        _, hits, _ = mesh._surface.first_hits(outside[None], -toward[None])
        return hits[0] if len(hits) else beside_centroid

    def step(self, target: str, direction: Floats) -> None:
        if target == "object":
            self.view.turn(0.08 * direction)
            return
        if isinstance(self.solid, Mesh):  # a key is a short drag
            self.press(target, np.zeros(2))
            self.drag(target, 0.08 * self.solid.radius * direction)
            return
        # A finger's aim stays just outside the object, so that it can travel round an edge.
        finger, radius = finger_number(target), self.solid.radius
        aim = self._aims[finger] + 0.08 * radius * direction @ self._camera[:2]
        self._aims[finger] = radius * aim / np.linalg.norm(aim)


def _caption(g: Grasp, verdict: Verdict, edges: int | str) -> str:
    """The verdict's proof, and ε."""
    if verdict:
        cone = "cone" if edges == "round" else "pyramid"
        proof = f"The arrows are internal forces: they balance, and each is inside its {cone}."
    else:
        proof = f"Nothing resists the dashed motion: the object can {describe_screw(g, verdict.escape)}."
    quality = epsilon(g) if edges == "round" else verdict.margin
    if np.sign(quality) != np.sign(verdict.margin):
        proof += " ε uses 8-edge pyramids, so it is only a lower bound, and here it is too low to show this."
    return f"{proof} ε\u00a0=\u00a0{quality:.3f}."
