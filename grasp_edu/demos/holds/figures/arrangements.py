"""One part among fixed contacts."""

from itertools import groupby

import numpy as np

from ....holds import arrangement, clamp_holds
from ....plots.objects import grasp_scene
from ....plots.scene import Picture

_SIZE = (330, 270)


def gallery_figure(*names: str) -> Picture:
    """Return named arrangements side by side, with no hint of their verdicts."""
    return Picture(
        [grasp_scene(*arrangement(name), cones=0.3, title=f"The {name}", size=_SIZE) for name in names]
    )


def clamp_figure(*names: str) -> Picture:
    """Return named arrangements, each marked where one more contact would hold it."""
    positions = (np.arange(480) + 0.5) / 480
    scenes = []
    for name in names:
        g, shape = arrangement(name)
        helps = np.asarray(clamp_holds(g, shape, positions))
        scene = grasp_scene(g, shape, cones=0.3, title=f"The {name}", size=_SIZE)
        scene.alt += ". A clamp on a green line holds it" if helps.any() else ". No single clamp holds it"
        for good, run in groupby(range(len(positions)), key=helps.__getitem__):
            if good:
                points, _ = shape.contact(positions[list(run)])
                scene.line(points, "closed", 7)
        scenes.append(scene)
    return Picture(scenes)
