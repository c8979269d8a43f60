"""Contacts scattered at random on a box: how often they hold it."""

import numpy as np

from ..._validation import explains_options, random_source
from ...analysis.closure import form_closure
from ...analysis.grasp import Grasp
from ...analysis.statistics import Estimate
from ...holds import hold_rate
from ...plots.graphs import Graph
from ...plots.hulls import view_matrix
from ...plots.palette import contact_role
from ...plots.scene import Picture, Scene
from ...shapes import Box
from ..controls import Button, Menu, Slider
from ..demo import Demo

_BOXES = {"cube": Box(0.06, 0.06, 0.06), "brick": Box(0.09, 0.05, 0.03), "tile": Box(0.08, 0.08, 0.012)}
_BATCH = 1000
_FEWEST, _MOST = 4, 20


class ScatterDemo(Demo):
    """Run trials for each number of contacts, and watch the hold rate and its interval settle.

    Attributes
    ----------
    tallies : dict
        The estimate so far, for each (box's name, number of contacts) that has been tried.
    """

    @explains_options
    def __init__(self, seed: int = 0) -> None:
        self._rng = random_source(seed)
        self.contacts = Slider("Contacts", 7, _FEWEST, _MOST, 1)
        self.box_menu = Menu("Box", list(_BOXES), "cube")
        self.tallies: dict[tuple[str, int], Estimate] = {}
        self._latest: dict[tuple[str, int], Grasp] = {}
        more = Button(f"Run {_BATCH:,} more", self.run_more)
        super().__init__([self.contacts, self.box_menu, more, Button("Start again", self.tallies.clear)])

    @property
    def _setting(self) -> tuple[str, int]:
        return self.box_menu.value, round(self.contacts.value)

    def run_more(self) -> None:
        """Add a batch of trials at the present setting. The last of them is the one that is drawn."""
        setting = self._setting
        name, count = setting
        self._latest[setting] = Grasp(*_BOXES[name].sample(count, self._rng))
        held = hold_rate(_BOXES[name], count, _BATCH - 1, self._rng).successes
        held += _is_held(self._latest[setting])
        before = self.tallies.get(setting, Estimate(0, 0))
        self.tallies[setting] = Estimate(before.successes + held, before.trials + _BATCH)

    def picture(self) -> Picture:
        if self._setting not in self.tallies:
            self.run_more()
        tally, count = self.tallies[self._setting], self._setting[1]
        low, high = tally.interval
        score = f"{tally.successes:,} of {tally.trials:,} trials"
        headline = f"{count} contacts held the box in {score}: {tally.probability:.2%}."
        caption = f"The 95% confidence interval, drawn as a bar, runs from {low:.2%} to {high:.2%}."
        if count < 7:
            caption += " With fewer than seven contacts, we have proved that the rate is exactly 0."
        return Picture([self._box_scene(), self._rate_scene()], headline, caption)

    def _box_scene(self) -> Scene:
        box = _BOXES[self.box_menu.value]
        g = self._latest[self._setting]
        camera = view_matrix(0.5, 0.45)
        title = f"The latest trial: {'held' if _is_held(g) else 'not held'}"
        scene = Scene((0, 0), 1.15 * box.radius, title, f"{len(g.points)} contacts on a box. {title}")
        for wire in box.wires():
            hidden = bool((wire.sum(axis=0) * camera[2] <= 0).all())
            scene.line(wire @ camera[:2].T, "muted" if hidden else "ink", 1 if hidden else 1.8, dashed=hidden)
        for index, (point, normal) in enumerate(zip(g.points @ camera.T, g.normals @ camera.T, strict=True)):
            push, behind = 0.016 * normal[:2], normal[2] > 0
            scene.arrow(point[:2] - push, push, contact_role(index), 1.2 if behind else 2.5)
            scene.dot(point[:2], contact_role(index), 4, hollow=behind)
        scene.label(
            scene.bounds[0], "hollow: on a hidden face", "muted", shift=(8, 12), size=12, anchor="start"
        )
        return scene

    def _rate_scene(self) -> Scene:
        graph = Graph(
            "The fraction of trials that hold the box",
            "The hold rate against the number of contacts",
            ("contacts", "held"),
            {count: str(count) for count in range(_FEWEST, _MOST + 1, 2)},
            {share: f"{share:.0%}" for share in np.linspace(0, 1, 6)},
        )
        graph.scene.line(graph.at(7, [0, 1]), "muted", 1.2, dashed=True)
        graph.scene.label(graph.at(7, 0.9), "the minimum", "muted", shift=(6, 0), size=13, anchor="start")
        chosen_name, chosen_count = self._setting
        for (name, count), tally in self.tallies.items():
            if name == chosen_name:
                role = "contact1" if count == chosen_count else "contact0"
                graph.scene.dot(graph.at(count, tally.probability), role, 4)
                low, high = graph.at(count, tally.interval)
                cap = np.array([6, 0])
                graph.scene.line([low - cap, low + cap, low, high, high - cap, high + cap], role, 1.5)
        return graph.scene


def _is_held(g: Grasp) -> bool:
    """A batch of one gets only its verdict. A single grasp would also get its margin, which needs Qhull."""
    return bool(form_closure(Grasp(g.points[None], g.normals[None])).closed[0])
