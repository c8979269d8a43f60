"""Two jointed fingers move a block, and their torques change with its position."""

import numpy as np

from .._validation import Floats, explains_options
from ..analysis.forces import contact_forces
from ..errors import Infeasible
from ..hands import Finger, PlanarHand
from ..plots.hands import add_links, add_palm, framing, torque_scene
from ..plots.palette import contact_role
from ..plots.scene import Picture, Scene
from ..shapes.gallery import GALLERY
from .controls import Button, Slider
from .demo import Demo

_LINKS, _LIMITS = (0.06, 0.04), (0.3, 0.2)
_HAND = PlanarHand([Finger(_LINKS, (0.08 * side, 0), torque_limits=_LIMITS, bend=side) for side in (-1, 1)])
_BLOCK, _CONTACTS = GALLERY["block"], np.array([(-0.04, 0), (0.04, 0)])
# In metres: the block's lowest height, how far it may go to either side, and its step for an arrow key.
_LOWEST, _WIDEST, _STRIDE = 0.04, 0.04, 0.002
_START = np.array([0, 0.06])


class HandDemo(Demo):
    """Drag a block between two fingers, and see each joint's torque against its limit.

    Parameters
    ----------
    weight : float
        In newtons, from 1 to 15.
    mu : float
        From 0.1 to 1.
    """

    @explains_options
    def __init__(self, weight: float = 5.0, mu: float = 0.5) -> None:
        self.weight = Slider("Weight (N)", weight, 1, 15, 0.5)
        self.friction = Slider("Friction μ", mu, 0.1, 1, 0.05)
        self._grip = np.zeros(2)  # during a drag, from the block's centre to the pointer
        self._move_to(_START)
        back = Button("Put the block back", lambda: self._move_to(_START))
        super().__init__([self.weight, self.friction, back])

    def picture(self) -> Picture:
        g = _BLOCK.grasp_near(_CONTACTS, self.friction.value)
        load = [0, -self.weight.value, 0]
        q = _HAND.reach(self.place + _CONTACTS)
        jacobian = _HAND.jacobian(q)
        try:
            # Round settings can land exactly on a limit, where rounding would decide.
            best = contact_forces(g, load, jacobian=jacobian, torque_limits=1.0005 * _HAND.torque_limits)
            headline, tone = "It holds.", "closed"
        except Infeasible:
            best = contact_forces(g, load, jacobian=jacobian)
            headline, tone = "The grasp is closed, but the joints cannot supply enough torque.", "open"
        x, y = 1000 * self.place
        share = np.abs(best.joint_torques / _HAND.torque_limits).max()
        caption = (
            f"At ({x:z.0f}, {y:.0f}) mm, a squeeze of {best.normal_forces.max():.1f} N "
            f"takes the most loaded joint to {share:.0%} of its torque limit."
        )
        straight = [finger for finger, bend in enumerate(q[1::2]) if abs(bend) < 1e-4]
        if len(straight) == 1:
            caption += f" Finger {straight[0]} is straight."
        elif straight:
            caption += " Both fingers are straight."
        scenes = [self._hand(q, best.forces), torque_scene(_HAND, best.joint_torques)]
        return Picture(scenes, headline, caption, tone)

    def _hand(self, q: Floats, forces: Floats) -> Scene:
        corners = np.array([(-0.115, -0.015), (0.115, 0.125)])
        scene = framing(corners, "Drag the block", "Two jointed fingers pinch a block")
        scene.surface = "block"
        scene.rulers()
        scene.patch(_BLOCK.outline() + self.place, "body", stroke="ink")
        add_palm(scene, [finger.base for finger in _HAND.fingers])
        scale = 0.03 / max(self.weight.value, np.linalg.norm(forces, axis=1).max())
        for index, (points, force) in enumerate(zip(_HAND.skeleton(q), forces, strict=True)):
            add_links(scene, index, points)
            scene.line([points[-1], points[-1] - 0.085 * force / np.hypot(*force)], "muted", 1, dashed=True)
            scene.arrow(points[-1], scale * force, contact_role(index), 3)
        scene.arrow(self.place, (0, -scale * self.weight.value), "ink", 3)
        scene.dot(self.place)
        return scene

    def _move_to(self, wanted: Floats) -> None:
        """Go to the nearest millimetre, and no higher than both fingers can follow."""
        x = np.clip(wanted[0].round(3), -_WIDEST, _WIDEST)
        # With the block in the middle, each contact is 0.04 m to one side of its finger's base.
        highest = np.sqrt(sum(_LINKS) ** 2 - (0.04 + abs(x)) ** 2)
        self.place = np.array([x, np.clip(wanted[1].round(3), _LOWEST, highest)])

    def press(self, target: str, at: Floats) -> None:
        on_the_block = (np.abs(at - self.place) <= _BLOCK.outline().max(axis=0)).all()
        self._grip = at - self.place if on_the_block else np.zeros(2)
        self.drag(target, at)

    def drag(self, target: str, at: Floats) -> None:
        self._move_to(at - self._grip)

    def step(self, target: str, direction: Floats) -> None:
        self._move_to(self.place + _STRIDE * direction)
