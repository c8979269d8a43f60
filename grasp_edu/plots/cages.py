"""A disc among point obstacles, and the places that its centre can reach."""

import numpy as np

from .._validation import Floats
from ..holds.cage import cage_rooms
from .palette import contact_role
from .scene import Scene, arc

_FINE = np.linspace(0, 2 * np.pi, 121)


def cage_scene(pins: Floats, radius: float, center: Floats, title: str, reach: float) -> Scene:
    """The disc itself, with its centre at ``center``, and the pins."""
    scene = Scene(np.array([-0.12, -0.08]) * reach, reach, title, f"A disc among {len(pins)} pins")
    scene.rulers()
    scene.patch(arc(center, radius), "body", stroke="ink")
    for index, pin in enumerate(pins):
        scene.dot(pin, contact_role(index), 5)
    return scene


def centre_scene(pins: Floats, radius: float, center: Floats, reach: float) -> Scene:
    """The circles that the centre must keep out of. What it can reach is shaded, if that is bounded."""
    rooms = cage_rooms(pins - center, radius)
    alt = "The circles around the pins " + (
        "leave a path out for the centre" if rooms is None else "enclose the centre"
    )
    scene = Scene((0, 0), reach, "Close-up of the C-space", alt)
    for room in [] if rooms is None else rooms:
        scene.patch(room + center, "closed", stroke="closed", width=0.6)
    for pin in pins:
        scene.patch(arc(pin, radius, _FINE), "grid")
    for index, pin in enumerate(pins):
        scene.line(arc(pin, radius, _FINE), contact_role(index), 1.5)
        scene.dot(pin, contact_role(index), 5)
    scene.dot(center, "motion", 5)
    start = scene.bounds[0] + 16 * scene.pixel
    scene.line([start, start + np.array([radius / 4, 0])], "ink", 2.5)
    scene.label(start, f"{250 * radius:g} mm", shift=(0, 12), size=13, anchor="start")
    return scene
