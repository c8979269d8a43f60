"""The playground, with a lift and a shake in place of the plain squeeze."""

from numpy.typing import ArrayLike

from .._validation import explains_options
from ..shapes import Shape
from ..simulation import Trial, lift
from .controls import Control, Slider
from .playground import Playground


class LiftDemo(Playground):
    """Squeeze a 100 g object, lift it and shake it. ``force`` is in newtons, and ``shake`` in m/s²."""

    why_not_live = "This demo simulates the motion with MuJoCo, which does not run in a browser."
    _action = "Lift"
    _usual_fingers = ((-0.04, 0), (0.04, 0))

    @explains_options
    def __init__(
        self,
        shape: str | Shape = "block",
        fingers: ArrayLike | None = None,
        mu: float = 0.5,
        force: float = 1.5,
        shake: float = 0,
    ) -> None:
        self.force = Slider("Squeeze S (N)", force, 0.5, 5, 0.1)
        self.shake = Slider("Shake (m/s²)", shake, 0, 30, 1)
        super().__init__(shape, fingers, mu)

    def _setting_rows(self) -> list[list[Control]]:
        return [*super()._setting_rows(), [self.force, self.shake]]

    def _setup(self) -> tuple[object, ...]:
        return *super()._setup(), self.force.value, self.shake.value

    def _simulate(self) -> tuple[Trial, str]:
        pushes, sentence = self._pushes(self.force.value)
        trial = lift(self.grasp, self.shape, pushes, shake=self.shake.value)
        view = "The view moves with the hand, which lifts 100 g and shakes it along x and y."
        return trial, f"{sentence} {view}"

    def _advice(self) -> str:
        if self.pushes_menu.value == "equal" and len(self.positions) > 2:
            return "The grasp is closed, so set Pushes to “balanced”, or squeeze harder."
        return "The grasp is closed, but this load needs a harder squeeze or more friction."
