"""A body between the jaws: the styles, the pairings, some poses and a catch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ....cubesat import PAIRINGS, Capture, pairing
from ....cubesat.closing import Attempt
from ....plots.berthing import close_up, jaws_scene
from ....plots.palette import contact_role
from ....plots.scene import Picture, Scene
from ....shapes import rectangle

_WIDTH = 860


def styles_figure() -> Picture:
    """A 1U CubeSat between flat tips, and between V tips."""
    titles = {"side": "Side grasp: flat tips, on the panels", "corner": "Corner grasp: V tips, on the ribs"}
    scenes = []
    for style, title in titles.items():
        c = Capture(0.1, 0.1, 0.02, style)
        scene = jaws_scene(c, (0, 0, 0), None, title, (430, 350))
        scene.label((0, 0), "capture zone", "closed", bold=True)
        for finger, tip in enumerate(c.fingertips()):
            role, x = contact_role(finger), tip[1, 0]
            scene.arrow((1.08 * x, 0.024), (-0.24 * x, 0), role)
        scenes.append(scene)
    return Picture(scenes)


def pairings_figure() -> Picture:
    """The six pairings, on a square."""
    scenes = []
    for name in PAIRINGS:
        scene = Scene((0, 0), 0.72, name, f"The pairing {name}", (_WIDTH // 6, 150))
        scene.patch(rectangle(1, 1).outline(), "body", stroke="ink")
        g = pairing(name, 1, 1, 0.36)
        pads_of_finger_0 = 2 if name.startswith("C-C") else 1
        for pad, (ends, normal) in enumerate(zip(g.points.reshape(-1, 2, 2), g.normals[::2], strict=True)):
            back = ends - 0.09 * normal
            finger = 0 if pad < pads_of_finger_0 else 1
            scene.patch([*ends, *back[::-1]], contact_role(finger))
        scenes.append(scene)
    return Picture(scenes)


def poses_figure(c: Capture, poses: Sequence[ArrayLike]) -> Picture:
    """Some poses side by side, each under its verdict."""
    size = (_WIDTH // max(len(poses), 3), 250)
    scenes = []
    for pose in poses:
        verdict = c.verdict(*np.asarray(pose))
        scenes.append(jaws_scene(c, pose, None, verdict, size, rulers=False))
        scenes[-1].alt += f": {verdict}"
    return Picture(scenes)


def catch_figure(c: Capture, result: Attempt, times: Sequence[float], zoom: bool = False) -> Picture:
    """Some moments of one attempt, side by side. With ``zoom``, they are close-ups of finger 1."""
    panels = len(times) + 1 if zoom else len(times)
    size = (_WIDTH // max(panels, 3), 250)
    scenes = []
    if zoom:
        pose, opening = result.at(times[0])
        scenes.append(jaws_scene(c, pose, opening, "The whole body", size, rulers=False))
    for time in times:
        pose, opening = result.at(time)
        if zoom:
            scene = close_up(c, pose, opening, finger=1, size=size)
            scene.title = f"Finger 1, t = {time:z.2f} s"
        else:
            scene = jaws_scene(c, pose, opening, f"t = {time:z.2f} s", size, rulers=False)
        scenes.append(scene)
    if result:
        return Picture(scenes, "In the zone at the first touch.", tone="closed")
    return Picture(scenes, f"Missed: {result.verdict}.", tone="open")
