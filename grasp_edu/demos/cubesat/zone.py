"""Drag and turn a satellite between open jaws, and watch its dot on the phase portrait."""

import numpy as np

from ..._validation import Floats, explains_options
from ...cubesat import Capture
from ...plots.berthing import PortraitAxes, close_up, jaws_scene
from ...plots.scene import Picture, Scene
from ..controls import Button, Menu
from .gripper import REASONS, GripperDemo

_HEIGHT = 330
_PORTRAITS = {"y and θ": "y", "x and θ": "x"}
_LONGEST_TURN = np.radians(100)
_DEGREES_A_KEY = {"side": 2.0, "corner": 0.5}


class ZoneDemo(GripperDemo):
    """The body can be moved by its two handles, or by the dot on the portrait. ``tip`` is in millimetres.

    Attributes
    ----------
    pose : (3,) array
        x, y and θ, in metres and radians.
    """

    @explains_options
    def __init__(self, size: str = "1U", style: str = "side", tip: float = 10) -> None:
        gripper = self._choose_gripper(size, style, tip)
        self.view = Menu("Portrait", list(_PORTRAITS), "y and θ")
        self.pose = np.array(self.capture.limits()) * [0, 1 / 3, 1 / 3]
        # During a drag, the body's pose minus the pose that the pointer asks for.
        self._grabbed = np.zeros(3)
        self.size.listeners.append(lambda: self._move(self.pose))
        super().__init__(gripper, [self.view, Button("Centre the body", self.recenter)])

    def recenter(self) -> None:
        self.pose = np.zeros(3)

    def picture(self) -> Picture:
        c = self.capture
        x, y, alpha = self.pose
        verdict, limits = c.verdict(x, y, alpha), c.limits()
        tone = "closed" if verdict == "captured" else "open"
        body = jaws_scene(c, self.pose, None, "Drag + to move the body, ↻ to turn it", (330, _HEIGHT))
        knob = self.pose[:2] + 44 * body.pixel * np.array([np.cos(alpha), np.sin(alpha)])
        body.line([self.pose[:2], knob], "motion")
        body.handle(self.pose[:2], "satellite", "ink", "+", 10)
        body.handle(knob, "turn", "motion", "↻", 10)
        left, right = (close_up(c, self.pose, None, finger, (125, _HEIGHT)) for finger in (0, 1))
        caption = (
            f"{REASONS.get(verdict, '')} x = {1000 * x:z.1f} mm, y = {1000 * y:z.1f} mm, "
            f"θ = {np.degrees(alpha):z.1f}°. Taken one at a time, the limits are "
            f"{1000 * limits.dx:.1f} mm for x, {1000 * limits.dy:.1f} mm for y and "
            f"{np.degrees(limits.alpha):.1f}° for θ."
        )
        if verdict == "captured" and abs(alpha) > self._axes(c).reach[1]:
            caption += " The body has turned so far that the jaws would now grasp it the other way round."
        headline = "Captured." if verdict == "captured" else f"Not captured: {verdict}."
        return Picture([left, body, right, self._portrait(c, tone)], headline, caption.strip(), tone)

    def press(self, target: str, at: Floats) -> None:
        if target == "portrait":
            self._grabbed = np.zeros(3)
            self.drag(target, at)
        else:
            # A handle is wider than the whole corner zone, so it must not jump to the pointer.
            self._grabbed = self.pose - self._pose_at(target, at)

    def drag(self, target: str, at: Floats) -> None:
        pose = self._pose_at(target, at) + self._grabbed
        pose[2] = (pose[2] + np.pi) % (2 * np.pi) - np.pi
        self._move(pose)

    def _pose_at(self, target: str, at: Floats) -> Floats:
        """The pose that would put a handle's middle, or the portrait's dot, at a point."""
        pose = self.pose.copy()
        if target == "satellite":
            pose[:2] = at
        elif target == "turn":
            right, up = at - pose[:2]
            pose[2] = np.arctan2(up, right)
        else:
            pose[[self._axis, 2]] = self._axes(self.capture).from_pixels(at)
        return pose

    def step(self, target: str, direction: Floats) -> None:
        right, up = direction
        if target == "satellite":
            change = np.array([right, up, 0])
        elif target == "turn":
            change = np.array([0, 0, up - right])
        else:
            change = np.array([0, 0, up]) + right * np.eye(3)[self._axis]
        dx, dy, _ = self.capture.limits()
        stride = np.array([dx / 12, dy / 12, np.radians(_DEGREES_A_KEY[self.style.value])])
        self._move(self.pose + change * stride)

    @property
    def _axis(self) -> int:
        """0 if the portrait shows x against θ, and 1 if it shows y."""
        return "xy".index(_PORTRAITS[self.view.value])

    def _move(self, pose: Floats) -> None:
        # This keeps both handles in view, and still lets the body leave the zone.
        c = self.capture
        reach = np.array([0.33 * c.a, 0.6 * c.b, _LONGEST_TURN])
        reach[0] = max(reach[0], 1.3 * c.limits().dx)
        self.pose = np.clip(pose, -reach, reach)

    def _axes(self, c: Capture) -> PortraitAxes:
        limits = c.limits()
        clockwise, counter = c._zone.angles()
        turn = max(-clockwise, counter) * (1.08 if c.style == "side" else 1.3)
        # A rectangle's corner portrait is widest away from θ = 0.
        _, span = c.portrait(np.linspace(clockwise, counter, 21), _PORTRAITS[self.view.value])
        return PortraitAxes([1.3 * max(np.nanmax(span), limits[self._axis]), turn], (290, _HEIGHT))

    def _portrait(self, c: Capture, tone: str) -> Scene:
        along = _PORTRAITS[self.view.value]
        other = "y" if along == "x" else "x"
        held = self.pose[1 - self._axis]
        axes = self._axes(c)
        alt = f"The phase portrait of {along} against θ, with a dot for this pose"
        scene = axes.scene(along, f"Captured poses at {other} = {1000 * held:z.1f} mm", alt)
        scene.surface = "portrait"
        evenly_spaced = np.linspace(-1, 1, 81) * axes.reach[1]
        angles = np.sort(np.append(evenly_spaced, c._zone.angles()))
        for region in axes.regions(angles, *c.portrait(angles, along, held)):
            scene.patch(region, "closed", 0.25)
        for region in axes.regions(angles, *c.portrait(angles, along)):
            scene.patch(region, None, stroke="closed", dashed=True)
        place = self.pose[[self._axis, 2]]
        off_chart = bool((np.abs(place) > axes.reach).any())
        scene.dot(axes.to_pixels(place), tone, 7, hollow=off_chart)
        if off_chart:
            scene.label(
                axes.to_pixels(np.array([0, -0.93]) * axes.reach), "the dot is off the chart", size=12
            )
        return scene
