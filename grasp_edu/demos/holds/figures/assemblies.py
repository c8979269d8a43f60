"""Parts that are joined to each other."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ....holds import contacts_between, dovetail
from ....plots.palette import contact_role
from ....plots.scene import Picture, Scene


def linkage_figure(linkages: Mapping[str, tuple[ArrayLike, ArrayLike]]) -> Picture:
    """Return bars carried on rods. Each name has its rods' pins on the bar and on the ground, in mm."""
    scenes = []
    for name, pins in linkages.items():
        on_bar, on_ground = np.asarray(pins, dtype=float)
        alt = f"The {name} linkage: a bar on {len(on_bar)} rods"
        scene = Scene((0, -21), 44, f"The {name} linkage", alt, (286, 190))
        scene.line(on_bar, "muted", 11)
        scene.label(on_bar.mean(axis=0), "bar", "muted", shift=(0, 19))
        for index, (top, foot) in enumerate(zip(on_bar, on_ground, strict=True)):
            scene.patch(foot + np.array([(0, 0), (-6, -9), (6, -9)]), "hull", 0.4, "muted")
            scene.line([top, foot], contact_role(index), 3.5)
        for pin in (*on_bar, *on_ground):
            scene.dot(pin, "ink", 4.5, hollow=True)
        scenes.append(scene)
    return Picture(scenes, caption="Small circles are pin joints. The triangles are fixed to the ground.")


def dovetail_figure() -> Picture:
    """Return the joint between two dovetailed blocks, and the pair lifted out of their tray."""
    left, right, tray = dovetail()
    joint = contacts_between(left, right)
    size = (300, 250)
    close = Scene((0.007, 0.018), 0.02, "Each block holds the other", "A close-up of a dovetail joint", size)
    whole = Scene(
        (0, 0.027), 0.037, "The pair lifts out", "Two dovetailed blocks, lifted from their tray", size
    )
    whole.patch(tray.vertices, "hull", 0.4, "muted")
    whole.arrow((0, 0.004), (0, 0.016), "motion", 4)
    for block, role in [(left, "contact0"), (right, "contact4")]:
        close.patch(np.clip(block.vertices, (-0.014, 0), (0.028, 1)), role, 0.25, "ink")
        whole.patch(block.vertices + np.array([0, 0.024]), role, 0.25, "ink")
    for point, normal in zip(joint.points, joint.normals, strict=True):
        close.arrow(point, 0.0038 * normal, "ink", 2)
    return Picture([close, whole])
