"""A reader at a demo, who acts only through the messages that a browser sends."""

import re

import ipywidgets as widgets
import numpy as np
import pytest

KEYS = {"left": [-1, 0], "right": [1, 0], "up": [0, 1], "down": [0, -1]}
by_mouse_and_keyboard = pytest.mark.parametrize(
    "mouse", [pytest.param(True, id="mouse"), pytest.param(False, id="keyboard", marks=pytest.mark.sweep)]
)


class Reader:
    def __init__(self, demo):
        self.demo = demo

    @property
    def frame(self):
        frame = self.demo._canvas.frame
        assert frame["headline"] != "That did not work.", frame["caption"]
        return frame

    @property
    def verdict(self):
        return self.frame["tone"]

    @property
    def headline(self):
        return self.frame["headline"]

    @property
    def words(self):
        return f"{self.frame['headline']} {self.frame['caption']}"

    @property
    def player(self):
        return self._control(widgets.Play, "")

    def numbers(self, pattern):
        """The numbers that the pattern's groups find in the words on show."""
        return [float(group.replace("−", "-")) for group in re.search(pattern, self.words).groups()]

    def labels(self, panel):
        return [mark["text"] for mark in self.frame["scenes"][panel]["marks"] if mark["kind"] == "Label"]

    def slide(self, name, value):
        slider = self._control(widgets.FloatSlider, name)
        assert slider.min <= value <= slider.max
        notches = (value - slider.min) / slider.step
        assert notches == pytest.approx(round(notches)), "the slider cannot stop there"
        slider.set_state({"value": value})

    def choose(self, name, option):
        menu = self._control(widgets.Dropdown, name)
        menu.set_state({"index": menu.options.index(option)})

    def push(self, name):
        self._control(widgets.Button, name).click()

    def watch(self, button):
        """Push a button that starts a film, and let it play to its end."""
        self.push(button)
        player = self.player
        while player.playing:
            player.set_state({"value": player.value + 1})

    def tap(self, target, key, times=1):
        self._find(target)
        for _ in range(times):
            self._send(kind="step", target=target, direction=KEYS[key])

    def tap_until(self, target, key, done):
        for _ in range(100):
            if done():
                return
            self.tap(target, key)
        pytest.fail(f"The {key} arrow never got {target} there.")

    def click(self, surface, point):
        """Click a panel at a point in its own units."""
        panel, _ = self._find(surface)
        self._send(kind="press", target=surface, panel=panel, at=self._pixel(panel, point))

    def drag(self, target, point):
        """Take hold of a handle, or the middle of a panel, and move to a point in the panel's own units."""
        panel, start = self._find(target)
        self._send(kind="press", target=target, panel=panel, at=start)
        for at in np.linspace(start, self._pixel(panel, point), 3)[1:]:
            self._send(kind="drag", target=target, panel=panel, at=at.round().tolist())

    def move_finger(self, number, point, mouse):
        """Take a finger to a point of the outline. The keyboard gets to within half of its stride."""
        shape, target = self.demo.shape, f"finger {number}"
        goal = shape.locate(point)
        if mouse:
            self.drag(target, point - 0.08 * shape.radius * shape.contact(goal)[1])
            return
        for _ in range(200):
            here = self.demo.positions[number]
            way = (goal - here + 0.5) % 1 - 0.5
            if abs(way) * shape.perimeter <= shape.radius / 49:
                return
            ahead = shape.contact(here + 1e-3 * np.sign(way))[0] - shape.contact(here)[0]
            self.tap(target, max(KEYS, key=lambda key: ahead @ KEYS[key]))
        pytest.fail(f"The arrow keys never got {target} to {point}.")

    def _control(self, kind, name):
        controls = [control for row in self.demo.children[:-1] for control in row.children]
        (found,) = (one for one in controls if isinstance(one, kind) and one.description.startswith(name))
        return found

    def _find(self, target):
        for panel, scene in enumerate(self.frame["scenes"]):
            if scene["surface"] == target:
                return panel, [side / 2 for side in scene["size"]]
            for mark in scene["marks"]:
                if mark.get("name") == target:
                    assert np.all(np.clip(mark["at"], 0, scene["size"]) == mark["at"]), "it is off the panel"
                    return panel, mark["at"]
        pytest.fail(f"The picture has nothing called {target}.")

    def _pixel(self, panel, point):
        """A pointer lands on whole pixels only."""
        scene = self.demo._shown.scenes[panel]
        return ((point - scene.center) / scene.pixel * [1, -1] + np.array(scene.size) / 2).round().tolist()

    def _send(self, **event):
        self.demo._on_message(None, event, [])
