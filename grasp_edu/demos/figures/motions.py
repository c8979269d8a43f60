"""What a contact can do next, and some moments of a simulated grasp."""

from collections.abc import Sequence

import numpy as np

from ...analysis.grasp import Grasp
from ...plots.scene import Picture, Scene, arc
from ...plots.trials import last_of_interest, trial_scene
from ...shapes import Shape
from ...simulation import Trial

_TIP, _CONE = 0.3, np.arctan(0.5)


def contact_modes() -> Picture:
    """A round fingertip that sticks, rolls, slides and breaks contact. The dashed circle is its start."""
    # Each mode's step along the surface, its gap, its turn, and its force's slant.
    modes = {
        "Sticking": (0, 0, 0, 0.4 * _CONE),
        "Rolling": (0.5, 0, -0.5 / _TIP, 0.4 * _CONE),
        "Sliding": (0.5, 0, 0, _CONE),
        "Breaking contact": (0, 0.35, 0, None),
    }
    scenes = []
    for title, (step, gap, turn, slant) in modes.items():
        scene = Scene((0.2, 0.05), 1, title, title, (215, 220))
        scene.patch([(-0.65, 0), (1.05, 0), (1.05, -0.9), (-0.65, -0.9)], "body", stroke="ink")
        center, touch = np.array([step, _TIP + gap]), np.array([step, 0])
        scene.patch(arc((0, _TIP), _TIP), None, stroke="muted", dashed=True)
        scene.patch(arc(center, _TIP), "contact0", 0.35, stroke="contact0")
        scene.line([center, arc(center, _TIP, turn - np.pi / 2)], "ink", 2)
        scene.dot((0, 0))
        if slant is not None:
            scene.patch([touch, *arc(touch, 0.8, np.linspace(-_CONE, _CONE, 9) - np.pi / 2)], "contact0", 0.2)
            scene.arrow(touch, arc((0, 0), 0.72, slant - np.pi / 2), "contact0", 3.5)
        scenes.append(scene)
    return Picture(
        scenes, caption="The arrow is the force on the object, and the shaded wedge is the friction cone."
    )


def endings(runs: Sequence[tuple[Trial, Grasp, Shape]]) -> Picture:
    """How each of some planar trials ends, over a dashed outline of where it began."""
    scenes = []
    for trial, g, shape in runs:
        last = last_of_interest(trial, shape)
        frame = last // 4 if trial.outcome == "escapes" else last  # while it is still in the picture
        scenes.append(trial_scene(trial, g, shape, frame, size=(860 // len(runs), 270)))
        scenes[-1].title = trial.outcome
    return Picture(scenes)
