"""A demo on the website is the notebook's demo, and needs only NumPy."""

import json
import subprocess
import sys

import ipywidgets as widgets
import pytest

from grasp_edu import demos
from grasp_edu.demos import page
from grasp_edu.plots.scene import Picture
from tests.demos.live import LIVE_CALLS, in_a_notebook, lesson_demos, random_session

# This refuses every package but NumPy, and then answers one message on each line.
NUMPY_ALONE = """
import sys

class OnlyNumPy:
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] not in {"numpy", "grasp_edu", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
from grasp_edu.demos.page import answer
for line in sys.stdin:
    print(answer(line))
"""


def ask(**message):
    return json.loads(page.answer(json.dumps(message)))


@pytest.mark.parametrize("count", [8, pytest.param(150, marks=pytest.mark.sweep)])
def test_with_numpy_alone_every_live_demo_draws_what_the_notebook_draws(count):
    steps = [
        (name, message if message["kind"] == "start" else message | {"demo": number}, frame)
        for number, (name, call) in enumerate(LIVE_CALLS.items())
        for message, frame in random_session(call, count)
    ]
    messages = "".join(json.dumps(message) + "\n" for _, message, _ in steps)
    replies = subprocess.check_output([sys.executable, "-c", NUMPY_ALONE], input=messages, text=True)
    for (name, message, frame), reply in zip(steps, replies.splitlines(), strict=True):
        drawn = json.loads(reply)["frame"]
        assert "Error" not in drawn["caption"], (name, message)
        assert drawn == frame, (name, message)


def test_only_the_demos_that_need_a_compiled_package_are_not_live():
    stills = {call["name"] for _, call, _ in lesson_demos() if page.why_not_live(call)}
    assert stills == {"SpaceDemo", "CatchDemo", "LiftDemo", "PickDemo", "CameraDemo"}
    assert {name[:2] for name in LIVE_CALLS} >= {f"{lesson:02}" for lesson in range(8)}


def test_a_live_demo_starts_as_its_still_shows_it():
    for lesson, call, outputs in lesson_demos():
        if not page.why_not_live(call):
            (alt,) = (one["metadata"]["image/png"]["alt"] for one in outputs if "data" in one)
            picture = in_a_notebook(call).picture()
            assert Picture([], picture.headline, picture.caption).alt in alt, lesson


@pytest.mark.parametrize(
    ("source", "args", "keywords"),
    [
        ("demos.Playground()", [], {}),
        ("p = demos.Playground('disc', [(-0.04, 0)], mu=0.2)\np", ["disc", [(-0.04, 0)]], {"mu": 0.2}),
        ("from grasp_edu.demos import Playground\nPlayground(mu=1)", [], {"mu": 1}),
        ("demos.Playground(part)", None, None),
        ("demos.Playground(**options)", None, None),
        ("p = demos.Playground()\np.friction.value = 1\np", None, None),
    ],
)
def test_the_call_is_read_from_the_cell(source, args, keywords):
    call = page.call_in(source)
    assert call == {"name": "Playground", "args": args, "keywords": keywords}
    assert bool(page.why_not_live(call)) == (args is None)


@pytest.mark.parametrize("source", ["ge.epsilon(g)", "%time f()", "print('demos.Playground()')"])
def test_other_cells_make_no_demo(source):
    assert page.call_in(source) is None


def test_squeeze_says_what_it_needs_and_the_demo_goes_on():
    first = ask(kind="start", call=page.call_in("demos.Playground()"))
    numbers = {control["description"]: control["number"] for control in first["controls"]}
    assert list(numbers) == ["Shape", "Friction μ", "Add finger", "Remove finger", "Squeeze"]
    pressed = ask(kind="click", demo=first["demo"], target=numbers["Squeeze"])
    assert "MuJoCo" in pressed["needsInstall"]
    assert pressed["frame"] == first["frame"]
    later = ask(kind="set", demo=first["demo"], target=numbers["Friction μ"], value=0.6)
    assert (later["needsInstall"], later["frame"]["tone"]) == ("", "closed")


def test_in_a_notebook_a_demo_is_a_widget_whose_controls_follow_the_code():
    demo = demos.EpsilonDemo()
    assert isinstance(demo, widgets.VBox)
    assert isinstance(demo, demos.Playground)
    demo.friction.value = 7
    assert demo.children[0].children[1].value == demo.grasp.mu[0] == 1.5
    assert demo._canvas.frame["headline"] == demo.picture().headline
