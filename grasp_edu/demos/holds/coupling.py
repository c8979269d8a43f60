"""Three balls in three grooves: located by six contacts, and held only by a seventh."""

import numpy as np

from ..._validation import Floats, explains_options
from ...analysis.closure import form_closure
from ...analysis.grasp import Grasp
from ...holds import contact_rows, maxwell_coupling
from ...plots.palette import contact_role
from ...plots.scene import Picture, Scene, arc
from ..controls import Menu, Slider
from ..demo import Demo

# The radii, in metres, of the circle through the balls, of each ball, and of the plate.
_RADIUS, _BALL, _PLATE = 0.05, 0.008, 0.068


class CouplingDemo(Demo):
    """Reshape and turn the grooves of a Maxwell coupling, then drag a clamp over its plate."""

    @explains_options
    def __init__(self) -> None:
        self.slope = Slider("Wall slope (°)", 45, 15, 75, 5)
        self.skew = Slider("Groove turn (°)", 0, 0, 90, 5)
        self.clamp_menu = Menu("Clamp", ["off", "on"], "off")
        self.clamp = np.array([0.04, 0.025])
        super().__init__([self.slope, self.skew, self.clamp_menu])

    @property
    def grasp(self) -> Grasp:
        """The six contacts that are shown, and the clamp if it is on."""
        g = maxwell_coupling(_RADIUS, _BALL, np.radians(self.slope.value), np.radians(self.skew.value))
        if self.clamp_menu.value == "off":
            return g
        return g.replace(points=[*g.points, (*self.clamp, _BALL)], normals=[*g.normals, (0, 0, -1)])

    def picture(self) -> Picture:
        g = self.grasp
        verdict = form_closure(g)
        rank = np.linalg.matrix_rank(contact_rows(g), tol=1e-9)
        scenes = [_from_above(g), _groove_section(g, lifted=len(g.points) == 6)]
        if len(g.points) == 6:
            outcome = "the plate can lift straight out"
            caption = f"A lift of 1 mm opens all six gaps by {g.normals[0, 2]:.2f} mm. No contact resists it."
        elif verdict:
            outcome = "the plate is held"
            caption = "The clamp pushes down between the balls, so all seven contact forces can balance."
        elif rank < 6:
            outcome = "the plate is not held"
            caption = "The clamp pushes straight down, so it cannot stop a spin."
        else:
            outcome = "the plate can start to tip"
            caption = "The clamp is not inside the dashed triangle of the balls."
        if rank < 6:
            caption += " The grooves are tangent to a circle, so the plate can start to spin about its axis."
        headline = f"{len(g.points)} contacts, rank {rank}: {outcome}."
        return Picture(scenes, headline, f"{caption} The margin is {verdict.margin:z.3f}.", verdict.status)

    def drag(self, target: str, at: Floats) -> None:
        # The clamp stays within 90% of the plate's radius, on a grid of 1 mm.
        overshoot = max(1.0, float(np.linalg.norm(at)) / (0.9 * _PLATE))
        self.clamp = (at / overshoot).round(3)

    def step(self, target: str, direction: Floats) -> None:
        self.drag(target, self.clamp + 0.003 * direction)


def coupling_figure() -> Picture:
    """Return a Maxwell coupling from above, and one of its balls in section."""
    g = maxwell_coupling(_RADIUS, _BALL)
    return Picture([_from_above(g), _groove_section(g, lifted=False)])


def _from_above(g: Grasp) -> Scene:
    alt = "A round plate rests on three balls, each touching both walls of a groove"
    scene = Scene((-0.008, -0.006), 0.084, "From above, through the plate", alt)
    scene.rulers()
    scene.patch(arc((0, 0), _PLATE), "body", stroke="ink")
    # The first six contacts come in pairs, one pair for each ball.
    balls = (g.points + _BALL * g.normals)[:6:2, :2]
    scene.patch(balls, None, stroke="muted", width=1, dashed=True)
    for ball, normal in zip(balls, g.normals[:6:2, :2], strict=True):
        across = normal / np.linalg.norm(normal)
        axes = np.array([0.014 * across[::-1] * [-1, 1], 0.011 * across])
        scene.patch(ball + np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]) @ axes, "hull", 0.4, "muted", 1)
        scene.line([ball - axes[0], ball + axes[0]], "ink", 1.2)
        scene.patch(arc(ball, _BALL), "paper", 0.85, "ink")
    for index, point in enumerate(g.points[:6, :2]):
        scene.dot(point, contact_role(index), 5.5)
    if len(g.points) > 6:
        scene.handle(g.points[6, :2], "clamp", contact_role(6), "6")
    return scene


def _groove_section(g: Grasp, lifted: bool) -> Scene:
    alt = "Both walls of the groove push inward and upward on the ball"
    scene = Scene((0, -0.005), 0.022, "A cross-section of one groove", alt)
    cos = g.normals[0, 2]
    sin = np.sqrt(1 - cos**2)
    apex = np.array([0, -_BALL / cos])
    rim = apex + (_BALL * sin / cos + 0.006) * np.array([cos, sin])
    right = np.array([rim, (0.024, rim[1]), (0.024, -0.04)])
    scene.patch([apex, *right, *right[::-1] * [-1, 1]], "hull", 0.4, "muted")
    scene.label((-0.018, -0.022), "base", "muted")
    scene.patch(arc((0, 0), _BALL), "paper", stroke="ink")
    scene.patch([(-0.024, 0.006), (0.024, 0.006), (0.024, 0.011), (-0.024, 0.011)], "body", stroke="ink")
    scene.label((-0.018, 0.0085), "plate", "muted")
    for index, side in enumerate((-1, 1)):
        normal = np.array([side * sin, cos])
        scene.arrow(-_BALL * normal, 0.8 * _BALL * normal, contact_role(index), 3)
        scene.dot(-_BALL * normal, contact_role(index), 5.5)
    if lifted:
        scene.patch(arc((0, 0.004), _BALL), None, stroke="motion", width=2, dashed=True)
        scene.arrow((0.014, 0.011), (0, 0.005), "motion", 3)
    return scene
