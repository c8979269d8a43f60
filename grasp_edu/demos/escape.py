"""Frictionless contacts, and the motions that they leave free."""

from numpy.typing import ArrayLike

from .._validation import explains_options
from ..analysis.closure import form_closure
from ..analysis.escape import escape_region
from ..plots.regions import describe_region, escape_scene
from ..plots.scene import Picture
from ..shapes import Shape
from .fingers import FingerDemo


class EscapeDemo(FingerDemo):
    """Drag frictionless pins round a part, and watch the region of free turning centres shrink."""

    _contact_word = "pin"

    @explains_options
    def __init__(
        self,
        shape: str | Shape = "block",
        fingers: ArrayLike = ((-0.025, -0.03), (0.025, -0.03), (-0.04, 0.01)),
    ) -> None:
        self._place_fingers(shape, fingers)
        super().__init__([self.shape_menu, *self._finger_buttons()])

    def picture(self) -> Picture:
        g = self.grasp
        verdict, region = form_closure(g), escape_region(g)
        scene = escape_scene(g, self.shape, title="Drag a pin: there is no friction", size=(860, 380))
        if verdict:
            caption = f"Every motion drives the part into some pin. The margin is {verdict.margin:.3f}."
            return Picture([scene], "Form closure: no turn or slide is free.", caption, "closed")
        caption = (
            "It can turn about any shaded point, in the sense of that region's curved arrow. "
            "A region may lie beyond the picture. Straight arrows bound the free slides."
        )
        return Picture(
            [scene], f"{verdict.status.title()}. {describe_region(region)}", caption, verdict.status
        )
