"""The ε ball with the load that it stands for, and a challenge to make it large."""

from functools import cached_property

from numpy.typing import ArrayLike

from .._validation import explains_options
from ..analysis.closure import Verdict, force_closure
from ..analysis.grasp import Grasp
from ..analysis.quality import epsilon
from ..plots.objects import add_load, grasp_scene
from ..plots.scene import Picture, Scene
from ..shapes import Shape, best_grasp
from .controls import Button, Control, Slider
from .playground import Playground, describe_proof


class EpsilonDemo(Playground):
    """The playground, with the hardest load drawn on the object and a choice of length scale."""

    _usual_fingers = ((-0.04, 0.012), (0.04, 0.012))

    @explains_options
    def __init__(
        self,
        shape: str | Shape = "block",
        fingers: ArrayLike | None = None,
        mu: float = 0.5,
    ) -> None:
        self.scale = Slider("L ÷ radius", 1, 0.5, 3, 0.05)
        super().__init__(shape, fingers, mu)

    def _setting_rows(self) -> list[list[Control]]:
        return [*super()._setting_rows(), [self.scale]]

    @property
    def grasp(self) -> Grasp:
        return super().grasp.replace(length=self.scale.value * self.shape.radius)

    def _analysis(self) -> Picture:
        g = self.grasp
        verdict = force_closure(g)
        scenes = [self._body(g, verdict), self._hull(g, verdict)]
        return Picture(
            scenes, f"ε = {verdict.margin:.3f}: {verdict.status}.", self._caption(g, verdict), verdict.status
        )

    def _body(self, g: Grasp, verdict: Verdict) -> Scene:
        title = "The hardest load to resist" if verdict else "A motion that nothing resists"
        scene = grasp_scene(g, self.shape, verdict=None if verdict else verdict, title=title)
        if verdict:
            add_load(scene, g, -verdict.weakest, self.shape.radius)
        return scene

    def _caption(self, g: Grasp, verdict: Verdict) -> str:
        if not verdict:
            return describe_proof(g, verdict)
        return (
            f"With L = {1000 * g.length:.0f} mm, a load of magnitude 1 N in this direction needs a total "
            f"normal force of {1 / verdict.margin:.1f} N. No other load of that magnitude needs more."
        )


class ChallengeDemo(EpsilonDemo):
    """Place three fingers on the bracket to beat a target ε. Then compare with a computer's search."""

    target = 0.35

    def __init__(self) -> None:
        # The student's finger positions, kept while the search's grasp is on show.
        self._yours: list[float] | None = None
        self._reveal = Button("Show the search's best", self.swap)
        super().__init__("bracket", [(-0.04, 0.01), (0.04, -0.02), (0.01, -0.035)], mu=0.5)

    def _setting_rows(self) -> list[list[Control]]:
        return [[self._reveal]]

    @cached_property
    def best(self) -> Grasp:
        """The best grasp that the search finds."""
        return best_grasp(self.shape, len(self.positions), self.friction.value)

    def swap(self) -> None:
        """Go from the student's grasp to the search's, or back."""
        if self._yours is None:
            best_positions = self.shape.locate(self.best.points).tolist()
            self._yours = self.positions
            self.positions = best_positions
        else:
            self.positions = self._yours
            self._yours = None
        self._reveal.description = "Back to mine" if self._yours else "Show the search's best"

    def _caption(self, g: Grasp, verdict: Verdict) -> str:
        if self._yours:
            yours = epsilon(self.shape.grasp(self._yours, self.friction.value))
            return f"The search reached ε = {epsilon(self.best):.3f}. Your grasp has ε = {yours:.3f}."
        if verdict.margin > self.target:
            return f"You beat the target of {self.target:g}. Can you go higher before you see the search?"
        return f"The target is ε above {self.target:g}. Move a finger to resist the drawn load or motion."
