"""The symbols of a jointed finger, and of a one-motor gripper."""

import numpy as np

from ...hands import Finger, SliderCrank
from ...plots.hands import add_links, add_palm, crank_scene
from ...plots.scene import Picture, Scene, arc


def finger_symbols() -> Picture:
    """A finger's angles and lengths, and the tip's velocity from each joint."""
    finger, q = Finger([0.06, 0.04]), np.radians([25, 60])
    points = finger.points(q)
    base, middle, tip = points

    def panel(title: str, alt: str) -> Scene:
        return Scene((0.036, 0.036), 0.058, title, alt, (400, 290))

    left = panel("Angles and lengths", "A finger of two links, with each angle measured from the link before")
    right = panel(
        "One joint turns at a time", "Each joint moves the tip at right angles to its arm to the tip"
    )
    for index, (joint, start) in enumerate([(base, 0), (middle, q[0])]):
        digit = "₀₁"[index]
        left.line([joint, arc(joint, 0.034, start)], "muted", 1, dashed=True)
        left.line(arc(joint, 0.02, start + np.linspace(0, q[index], 12)), "ink")
        left.label(arc(joint, 0.027, start + q[index] / 2), f"q{digit}", size=17, bold=True)
        left.label(points[index : index + 2].mean(axis=0), f"l{digit}", shift=(-16, 13), size=17, bold=True)
    right.line([base, tip], "muted", 1.2, dashed=True)
    for index, column in enumerate(finger.jacobian(q).T):
        right.arrow(tip, 0.33 * column, "motion", 3, "J" + "₀₁"[index])
    for scene in (left, right):
        add_palm(scene, [base])
        add_links(scene, 0, points)
        scene.label(tip, "tip", shift=(22, 0), size=15)
        scene.label(base, "joint 0", shift=(0, -29), size=15)
        scene.label(middle, "joint 1", shift=(22, -19), size=15)
    return Picture([left, right])


def crank_symbols() -> Scene:
    """The one-motor gripper, part of the way shut."""
    scene = crank_scene(SliderCrank(), np.radians(60))
    scene.label((0, 0), "motor", shift=(30, -17), size=15)
    return scene
