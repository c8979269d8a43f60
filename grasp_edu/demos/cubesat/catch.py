"""The jaws close on a drifting, tumbling satellite: play it, or scrub through it."""

import functools

import numpy as np

from ..._validation import Floats, explains_options
from ...cubesat import Capture, attempt
from ...cubesat.closing import Attempt
from ...errors import GraspError
from ...plots.berthing import close_up, jaws_scene
from ...plots.scene import Picture, Scene
from ...simulation import Catch, catch
from ..controls import Slider
from ..film import Film
from .gripper import GripperDemo

_HEIGHT = 290
# The jaws shut at this percentage of the film. The rest shows the body settling, or leaving.
_SHUT_AT = 76
# The film of a lost body ends this many seconds after the last contact, while the body is still in view.
_AFTER_LOSS = 0.3

# The film draws the same attempt in every frame.
_attempt = functools.lru_cache(maxsize=8)(attempt)
_catch = functools.lru_cache(maxsize=8)(catch)


class CatchDemo(GripperDemo):
    """The body passes y = 0 and θ = 0 at time 0. The arguments are in the units that the sliders show."""

    why_not_live = "This demo simulates the motion with MuJoCo, which does not run in a browser."

    @explains_options
    def __init__(
        self,
        size: str = "12U",
        style: str = "corner",
        tip: float = 10,
        speed: float = 10,
        spin: float = 0,
        offset: float = 0,
        closing_time: float = 1,
        start: float = 0,
    ) -> None:
        gripper = self._choose_gripper(size, style, tip)
        self.film = Film(progress=100)
        self.progress = self.film.progress
        self.speed = Slider("Drift (mm/s)", speed, 0, 60, 1)
        self.spin = Slider("Spin (°/s)", spin, -20, 20, 0.5)
        self.offset = Slider("Offset x (mm)", offset, -20, 20, 0.5)
        self.closing_time = Slider("Closing time (s)", closing_time, 0.05, 2, 0.01)
        self.start = Slider("Start at (s)", start, -2, 0.5, 0.01)
        super().__init__(
            gripper,
            [self.speed, self.spin],
            [self.closing_time, self.start],
            [self.offset, self.film, self.progress],
        )

    @property
    def result(self) -> Attempt:
        """The catch that is shown, judged at its first touch."""
        return _attempt(*self._setup())

    @property
    def simulated(self) -> Catch:
        """The same catch, followed through its bounces."""
        return _catch(*self._setup(), mass=self.mass)

    def _setup(self) -> tuple[Capture, float, tuple[float, ...], tuple[float, ...], float]:
        velocity = (0, self.speed.value / 1000, np.radians(self.spin.value))
        pose = (self.offset.value / 1000, 0, 0)
        return self.capture, self.closing_time.value, velocity, pose, self.start.value

    def picture(self) -> Picture:
        c, touch = self.capture, self.result
        begin = min(self.start.value, 0)
        shut = self.start.value + self.closing_time.value
        first_pose, _ = touch.at(begin)
        if c.verdict(*first_pose) == "a tip inside the body":
            advice = "There is no motion to show. Move Offset x toward 0, or start later."
            scenes = self._scenes(first_pose, c.opening, begin)
            return Picture(scenes, "Impossible start: the body overlaps an open finger.", advice, "marginal")

        motion: Attempt | Catch
        try:
            motion, notice = self.simulated, ""
            now = np.interp(
                self.progress.value, [0, _SHUT_AT, 100], [begin, shut, _end_of_film(motion, shut)]
            )
        except GraspError as error:
            motion, notice = touch, f" After the touch, this film is only a sketch. {error}"
            now = np.interp(self.progress.value, [0, 100], [begin, shut if touch else touch.time])
        pose, opening = motion.at(now)
        scenes = self._scenes(pose, opening, now)

        pace = f"Each finger moves at {1000 * c.closing_speed(self.closing_time.value):.1f} mm/s."
        if now < touch.time:
            where = "in" if c.contains(*pose) else "not in"
            state = "Closing" if now >= self.start.value else "Waiting"
            return Picture(scenes, f"{state}: the body is {where} the zone.", pace)
        caption = f"{_describe_touch(touch)} {self._describe_rule()} {pace}{notice}"
        if self.progress.value < 100:
            headline = "The jaws are still closing." if now < shut else "The jaws are shut."
            return Picture(scenes, headline, caption)
        headline, tone = self._ending(motion, pose)
        return Picture(scenes, headline, caption, tone)

    def _scenes(self, pose: Floats, opening: float, now: float) -> list[Scene]:
        c = self.capture
        body = jaws_scene(c, pose, opening, f"t = {now:z.3f} s", (460, _HEIGHT))
        body.dot(pose[:2])
        if now < self.result.time:
            if self.speed.value:
                body.arrow(pose[:2], (0, (24 + self.speed.value) * body.pixel), "motion")
            if self.spin.value:
                body.turn(pose[:2], 17, self.spin.value, "motion", 2)
        left, right = (close_up(c, pose, opening, finger, (200, _HEIGHT)) for finger in (0, 1))
        return [left, body, right]

    def _passes_rule(self) -> bool:
        """The paper's rule: would the body be in the zone when the jaws shut, if nothing touched it?"""
        c, closing_time, velocity, pose, start = self._setup()
        pose_when_shut = pose + np.array(velocity) * (start + closing_time)
        return bool(c.contains(*pose_when_shut))

    def _describe_rule(self) -> str:
        return f"The paper's rule predicts a {'catch' if self._passes_rule() else 'miss'}."

    def _ending(self, motion: Attempt | Catch, last_pose: Floats) -> tuple[str, str]:
        """The headline of the last frame, and its tone. It describes the motion that the film shows."""
        touch = self.result
        sketched = "seated" if touch else "lost"
        outcome = motion.outcome if isinstance(motion, Catch) else sketched
        if outcome == "jammed":
            distance, angle = self.capture._error_from_seat(last_pose)
            shift = f", {1000 * distance:.1f} mm from its seat" if self.style.value == "corner" else ""
            return f"Gripped, but jammed at a tilt of {np.degrees(angle):.1f}°{shift}.", "marginal"
        if outcome == "lost" and touch:
            return "Missed: it was in the zone at the first touch, but did not stay there.", "open"
        if outcome == "lost":
            return f"Missed: {touch.verdict}.", "open"
        if not touch:
            return "Caught, although it was outside the zone at the first touch.", "marginal"
        if not self._passes_rule():
            return "Caught, but only because a finger stopped it from leaving.", "marginal"
        return "Caught.", "closed"


def _end_of_film(motion: Catch, shut: float) -> float:
    if motion.outcome != "lost":
        return motion.times[-1]
    last_contact = motion.times[motion.forces.any(axis=1)].max(initial=shut)
    return min(last_contact + _AFTER_LOSS, motion.times[-1])


def _describe_touch(touch: Attempt) -> str:
    when = f"{touch.time:z.3f} s"
    if not touch.fingers:
        return f"No finger has touched the body when the jaws shut, at {when}."
    who = "Both fingers touch" if len(touch.fingers) == 2 else f"Finger {touch.fingers[0]} touches"
    return f"{who} first, at {when}. The body is then {'in' if touch else 'outside'} the zone."
