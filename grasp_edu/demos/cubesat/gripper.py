"""What both CubeSat demos share: the choice of a satellite and a gripper, and the words for a miss."""

from ..._validation import check_choice
from ...cubesat import PROTOTYPE, SIZES, Capture
from ..controls import Control, Menu, Slider
from ..demo import Demo

# The sizes left out have the profile of a 1U.
_SATELLITES = {name: SIZES[name] for name in ("1U", "6U", "12U")} | {"prototype": PROTOTYPE}
_STYLES = ("side", "corner")

REASONS = {
    "outside the zone": "The jaws would close without touching the body.",
    "a tip inside the body": "The body overlaps an open finger.",
    "adjacent faces": "The tips would meet two faces that form a wedge, and could squeeze the body out.",
    "a corner in the zone": "A fingertip would press on a sharp corner instead of a face.",
    "one corner only": "One V would meet a rib, and the other would press on a panel.",
    "opposite faces": "Neither V would meet a rib. Their ends would press on the panels.",
    "the wrong corners": "These are not the two corners for which the V tips are shaped.",
}


class GripperDemo(Demo):
    def _choose_gripper(self, size: str, style: str, tip: float) -> list[Control]:
        check_choice(size, "size", _SATELLITES)
        check_choice(style, "style", _STYLES)
        self.size = Menu("Satellite", list(_SATELLITES), size)
        self.style = Menu("Grasp", _STYLES, style)
        self.tip = Slider("Fingertip (mm)", tip, 4, 50, 1)
        return [self.size, self.style, self.tip]

    @property
    def mass(self) -> float:
        """The satellite's mass in kilograms. The prototype's mass is not known, so we use that of a 1U."""
        return _SATELLITES[self.size.value].mass or 2.0

    @property
    def capture(self) -> Capture:
        """The satellite and gripper that are shown."""
        body = _SATELLITES[self.size.value]
        return Capture(body.a, body.b, self.tip.value / 1000, self.style.value)
