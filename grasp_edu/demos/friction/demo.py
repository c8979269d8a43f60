"""Push a book with one finger, and see its centre of rotation and its point on the limit surface."""

import numpy as np

from ..._validation import Floats, check_choice, explains_options
from ...friction import LimitSurface, Patch, Push, push, rotation_center
from ...plots.scene import Picture, Scene, arc
from ...plots.sliding import FRICTION, LOAD, add_friction_arrows, add_rotation_center, limit_surface_scene
from ...plots.tables import pixel_scene
from ..controls import Menu, Slider
from ..demo import Demo
from ..turntable import Turntable
from .book import HALF_SIZE, OUTLINE, TABLE_MU, WEIGHT, add_book, evenly_loaded, grid, rim

_FEET = "three feet"
#: For each choice, the patch, and the few points of it at which arrows are drawn.
_SPREAD = {
    "the whole cover": (evenly_loaded(grid(24, 16)), grid(5, 4)),
    "the rim": (evenly_loaded(rim(0.004)), rim(0.04)),
    "the middle": (evenly_loaded(grid(24, 16) / 3), grid(3, 2) / 3),
}
_MODELS = ("sum over the supports", "ellipsoid")
_NORMAL = np.array([0.0, 1.0])
#: The finger's velocity is drawn this long, in metres, and it ends at the finger.
_ARROW = 0.06
#: Moments on the limit surface are divided by this many metres.
_LENGTH = 0.1
#: The finger and the feet move in steps of this many metres.
_STRIDE = 0.005
#: The finger's heading changes in steps of 5°, up to 80° on either side of the normal.
_SWING, _WIDEST_SWING = 5, 80


class LimitSurfaceDemo(Demo):
    """Drag the finger along the book's edge, the tail of its arrow to aim it, and any feet.

    Attributes
    ----------
    offset : float
        How far the finger is to the right of the centre, in metres.
    heading : float
        The angle from the normal to the finger's velocity, counter-clockwise, in degrees.
    feet : (3, 2) array
        Where the three feet are, in metres.
    """

    @explains_options
    def __init__(self, supports: str = "the whole cover", mu: float = 0.8) -> None:
        check_choice(supports, "supports", [*_SPREAD, _FEET])
        self.supports = Menu("Rests on", [*_SPREAD, _FEET], supports)
        self.model = Menu("Model", _MODELS, _MODELS[0])
        self.friction = Slider("Finger's μ", mu, 0, 1.5, 0.05)
        self.offset, self.heading = 0.06, 0.0
        self.feet = np.array([(-0.09, 0.0), (0.06, 0.05), (0.06, -0.05)])
        self.view = Turntable()
        self.view.yaw = 2.2  # from here the loads of a push along +y are on the near side
        super().__init__([self.supports, self.model, self.friction])

    @property
    def finger(self) -> Floats:
        return np.array([self.offset, -HALF_SIZE[1]])

    @property
    def velocity(self) -> Floats:
        return arc((0, 0), 1, np.radians(90 + self.heading))

    @property
    def patch(self) -> Patch | None:
        """The book's supports, or None if it would tip over."""
        if self.supports.value != _FEET:
            return _SPREAD[self.supports.value][0]
        # Each foot's share of the weight is the area of the triangle between the centre and the other two.
        x1, y1 = np.roll(self.feet, -1, axis=0).T
        x2, y2 = np.roll(self.feet, -2, axis=0).T
        areas = x1 * y2 - y1 * x2
        if not ((areas > 1e-9).all() or (areas < -1e-9).all()):
            return None
        return Patch(self.feet, WEIGHT * areas / areas.sum(), TABLE_MU)

    def picture(self) -> Picture:
        table = Scene((0, 0), 0.175, "Drag the finger, or the tail of its arrow")
        table.alt = f"A finger pushes the near edge of a book that rests on {self.supports.value}"
        add_book(table)
        patch = self.patch
        if patch is None:
            self._add_handles(table)
            caption = "Its centre of mass must be inside the triangle of its feet. Move a foot back."
            return Picture(
                [table, pixel_scene("", "No limit surface")], "The book tips over.", caption, "open"
            )

        surface: LimitSurface = patch.ellipsoid() if self.model.value == "ellipsoid" else patch
        result = push(surface, self.finger, _NORMAL, self.velocity, self.friction.value)
        self._add_forces(table, patch, result)
        is_shown = add_rotation_center(table, result.twist)
        self._add_handles(table)
        x, y = self.finger
        fx, fy = result.force
        wrenches = limit_surface_scene(
            surface,
            result.twist,
            load=(fx, fy, x * fy - y * fx),
            length=_LENGTH,
            yaw=self.view.yaw,
            pitch=self.view.pitch,
            title="The limit surface. Drag to turn it.",
        )
        wrenches.surface = "limit surface"
        return Picture([table, wrenches], *self._words(result, is_shown))

    def _add_forces(self, table: Scene, patch: Patch, result: Push) -> None:
        if self.supports.value == _FEET:
            add_friction_arrows(table, self.feet, result.twist, 16 + 12 * patch.normal_forces)
        else:
            if self.supports.value == "the rim":
                table.patch(OUTLINE, None, stroke=FRICTION, width=3)
            elif self.supports.value == "the middle":
                table.patch(OUTLINE / 3, FRICTION, 0.15)
            add_friction_arrows(table, _SPREAD[self.supports.value][1], result.twist, 19)
        half_angle = np.arctan(self.friction.value)
        cone = arc(self.finger, 0.05, np.pi / 2 + half_angle * np.linspace(-1, 1, 13))
        table.patch([self.finger, *cone], LOAD, 0.15, stroke=LOAD, width=1)
        table.arrow(self.finger, 0.04 * result.force, LOAD, 3.5)

    def _add_handles(self, table: Scene) -> None:
        table.dot((0, 0))
        tail = self.finger - _ARROW * self.velocity
        table.arrow(tail, (_ARROW - 11 * table.pixel) * self.velocity, "ink", 2)
        table.handle(self.finger, "finger", LOAD, radius=10)
        table.handle(tail, "direction", "ink", radius=7)
        if self.supports.value == _FEET:
            for number, foot in enumerate(self.feet):
                table.handle(foot, f"foot {number}", FRICTION, str(number), radius=9)

    def _words(self, result: Push, is_shown: bool) -> tuple[str, str, str]:
        turn = np.degrees(result.twist[2] * 0.01)  # for 10 mm of the finger's motion
        sticks = result.mode == "sticking"
        finger = "The finger sticks" if sticks else "The finger slides"
        tone = "closed" if sticks else "marginal"
        force = f"The finger's force, in blue, is {np.linalg.norm(result.force):.2f} N."
        if abs(turn) < 0.005:
            return f"{finger}, and the book moves without turning.", force, tone
        sense = "counter-clockwise" if turn > 0 else "clockwise"
        x, y = 1000 * rotation_center(result.twist)
        where = "in purple" if is_shown else "outside the picture"
        caption = (
            f"It turns by {abs(turn):.2f}° for each 10 mm that the finger moves. {force} "
            f"The centre of rotation, {where}, is at ({x:z.0f}, {y:z.0f}) mm."
        )
        return f"{finger}, and the book turns {sense}.", caption, tone

    def press(self, target: str, at: Floats) -> None:
        if target == "limit surface":
            self.view.press(at)

    def drag(self, target: str, at: Floats) -> None:
        if target == "limit surface":
            self.view.drag(at)
        elif target == "direction":
            x, y = self.finger - at
            self._aim(np.degrees(np.arctan2(-x, y)))
        else:
            self._move(target, at)

    def step(self, target: str, direction: Floats) -> None:
        if target == "limit surface":
            self.view.turn(0.1 * direction)
        elif target == "direction":
            self._aim(self.heading + _SWING * direction.sum())
        elif target == "finger":
            self._move(target, self.finger + _STRIDE * direction.sum())
        else:
            self._move(target, self.feet[int(target[-1])] + _STRIDE * direction)

    def _aim(self, heading: float) -> None:
        self.heading = float(np.clip(_SWING * round(heading / _SWING), -_WIDEST_SWING, _WIDEST_SWING))

    def _move(self, target: str, at: Floats) -> None:
        """Places are rounded to a stride, so that the reader can hit the book's centre line exactly."""
        limits = HALF_SIZE - _STRIDE
        place = np.clip(_STRIDE * np.round(at / _STRIDE), -limits, limits)
        if target == "finger":
            self.offset = float(place[0])
        else:
            self.feet[int(target[-1])] = place
