"""The playground: an object and its wrench hull, side by side, and a film of what a squeeze does to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, explains_options
from ..analysis.closure import Verdict, force_closure
from ..analysis.grasp import Grasp
from ..analysis.proofs import balancing_squeeze
from ..errors import GraspError
from ..plots.hulls import hull_scene
from ..plots.objects import add_grasp, describe_motion, shape_scene
from ..plots.scene import Picture, Scene
from ..shapes import Shape
from .controls import Button, Control, Menu, Slider
from .film import Film
from .fingers import FingerDemo
from .turntable import Turntable

# The simulation is imported when Squeeze is pressed, because the website runs this demo without it.
if TYPE_CHECKING:
    from ..simulation import Trial

HEADLINES = {
    "closed": "Closed: the grasp can resist every force and moment (force closure).",
    "marginal": "Marginal: the grasp is on the boundary of force closure, but not in it.",
    "open": "Open: there is a force or moment that the grasp cannot resist.",
}
ENDINGS = {
    "holds": ("Holds: the object stays where it was.", "closed"),
    "reseats": ("Reseats: the object moves, and then stops between the fingers.", "marginal"),
    "escapes": ("Escapes: the object does not stay between the fingers.", "open"),
}


class Playground(FingerDemo):
    """Drag fingers round an object, and see the verdict, its proof and the wrench hull.

    The Squeeze button plays what happens next, from `simulation.squeeze`. The Pushes menu chooses between
    equal pushes and the balanced ones that prove force closure.

    Parameters
    ----------
    shape : str or Shape
        "block", "disc", "ellipse", "wedge", "bracket" or "cup", or a shape of your own.
    fingers : (k, 2) array
        Each finger starts at the outline's nearest point to one of these, in metres.
        By default there are two, on the left and on the right.
    mu : float
        The friction coefficient, from 0 to 1.5.

    Attributes
    ----------
    grasp : Grasp
        The grasp on show, to use in your own code.
    trial : Trial or None
        The simulation on show, if there is one.
    """

    _action = "Squeeze"

    @explains_options
    def __init__(
        self,
        shape: str | Shape = "block",
        fingers: ArrayLike | None = None,
        mu: float = 0.3,
    ) -> None:
        self._place_fingers(shape, fingers)
        self.friction = Slider("Friction μ", mu, 0, 1.5, 0.01)
        self.pushes_menu = Menu("Pushes", ["equal", "balanced"], "equal")
        self.view = Turntable()
        self.trial: Trial | None = None
        self.film = Film(progress=0)
        self._switch = Button(self._action, self._start_or_leave)
        self._switch.needs_mujoco = self.pushes_menu.needs_mujoco = True
        super().__init__(
            *self._setting_rows(), [self._switch, self.pushes_menu, self.film, self.film.progress]
        )

    def _setting_rows(self) -> list[list[Control]]:
        return [[self.shape_menu, self.friction, *self._finger_buttons()]]

    @property
    def grasp(self) -> Grasp:
        return self.shape.grasp(self.positions, self.friction.value)

    def picture(self) -> Picture:
        if self.trial is not None and self._simulated_setup != self._setup():
            self._leave_film()
        if self.trial is None and self.film.progress.value:  # played or scrubbed, without the button
            self._enter_film()
        return self._analysis() if self.trial is None else self._frame(self.trial)

    def _analysis(self) -> Picture:
        g = self.grasp
        verdict = force_closure(g)
        body = shape_scene(self.shape, "The object: drag a finger")
        add_grasp(body, g, self.shape, self.shape.radius, verdict)
        if len(g.points) == 2:
            body.line(g.points, "muted", 1)
        caption = f"{describe_proof(g, verdict)} Margin\u00a0ε\u00a0=\u00a0{verdict.margin:.3f}."
        return Picture([body, self._hull(g, verdict)], HEADLINES[verdict.status], caption, verdict.status)

    def _hull(self, g: Grasp, verdict: Verdict) -> Scene:
        title = "What the fingers can do: drag to turn"
        scene = hull_scene(g, verdict, yaw=self.view.yaw, pitch=self.view.pitch, title=title)
        scene.surface = "hull"
        return scene

    def _setup(self) -> tuple[object, ...]:
        """All that a film depends on. A change to any of it ends the film."""
        return self.shape, tuple(self.positions), self.friction.value, self.pushes_menu.value

    def _simulate(self) -> tuple[Trial, str]:
        """The trial, and a sentence on how it was made."""
        from ..simulation import squeeze

        pushes, sentence = self._pushes(mean=10)
        trial = squeeze(self.grasp, self.shape, pushes, backstop=True)
        return trial, f"{sentence} No finger can be pushed back past its starting position."

    def _pushes(self, mean: float) -> tuple[Floats, str]:
        """Each finger's push along its rail, as the menu chooses, and a sentence that states them."""
        g = self.grasp
        equal = np.full(len(g.points), float(mean))
        if self.pushes_menu.value == "equal":
            return equal, f"Each finger pushes with {mean:g} N."
        verdict = force_closure(g)
        if not verdict.closed:
            return equal, f"Balanced pushes need force closure, so each finger pushes with {mean:g} N."
        normal_forces = (balancing_squeeze(g, verdict) * g.normals).sum(axis=1)
        pushes = mean * normal_forces / normal_forces.mean()
        return pushes, f"The balanced pushes are {', '.join(f'{push:.1f}' for push in pushes)} N."

    def _advice(self) -> str:
        """What to try when the object moves although the grasp is in force closure."""
        if self.pushes_menu.value == "equal":
            return "The grasp is closed, but equal pushes do not balance. Set Pushes to “balanced”."
        return (
            "The grasp is closed, but its margin is too small for the simulated fingers. Raise the friction."
        )

    def _enter_film(self) -> None:
        from ..plots.trials import last_of_interest

        try:
            self.trial, self._method = self._simulate()
        except GraspError:
            self._leave_film()  # so that the next drag is not met by the same error
            raise
        self._simulated_setup = self._setup()
        self._last_frame = last_of_interest(self.trial, self.shape)
        self._switch.description = "Back"

    def _leave_film(self) -> None:
        self.trial = None
        self._switch.description = self._action
        self.film.rewind()

    def _start_or_leave(self) -> None:
        if self.trial is None:
            self._enter_film()
            self.film.play()
        else:
            self._leave_film()

    def _frame(self, trial: Trial) -> Picture:
        from ..plots.trials import motion_graph, trial_scene

        frame = round(self._last_frame * self.film.progress.value / 100)
        scenes = [
            trial_scene(trial, self.grasp, self.shape, frame),
            motion_graph(trial, frame, self._last_frame),
        ]
        if self.film.progress.value < 100:
            return Picture(scenes, "What happens next is simulated here.", self._method)
        headline, tone = ENDINGS[trial.outcome]
        moved = (
            f"The object moves by {1000 * trial.shift:.0f} mm, and turns by {np.degrees(trial.turn):.0f}°. "
        )
        caption = moved + self._method if trial.outcome == "reseats" else self._method
        if trial.outcome != "holds" and force_closure(self.grasp).closed:
            caption += f" {self._advice()}"
        return Picture(scenes, headline, caption, tone)

    def press(self, target: str, at: Floats) -> None:
        self.view.press(at)

    def drag(self, target: str, at: Floats) -> None:
        if target == "hull":
            self.view.drag(at)
        else:
            super().drag(target, at)

    def step(self, target: str, direction: Floats) -> None:
        if target == "hull":
            self.view.turn(0.1 * direction)
        else:
            super().step(target, direction)


def describe_proof(g: Grasp, verdict: Verdict) -> str:
    if verdict.closed:
        return "The arrows are internal forces: they balance, and each is inside its friction cone."
    return f"Nothing resists the dashed motion: the object can start to {describe_motion(g, verdict.escape)}."
