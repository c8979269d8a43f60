"""In the demos of lessons 10 to 13, the headline agrees with what is drawn, over the whole range."""

import itertools

import numpy as np
import pytest
from shapely import LineString, Point, Polygon

from grasp_edu.demos import cubesat, holds
from grasp_edu.plots.marks import Dot, Handle, Path


def paths(scene, **look):
    marks = [mark for mark in scene.marks if isinstance(mark, Path)]
    return [mark.points for mark in marks if all(getattr(mark, key) == look[key] for key in look)]


def dots(scene, kind=Dot):
    return [Point(mark.at) for mark in scene.marks if isinstance(mark, kind)]


def choose_at_random(demo, rng):
    """Set every slider and menu without redrawing. A third of the sliders go to an end of their range."""
    for control in (control for row in demo.children[:-1] for control in row.children):
        control.unobserve_all("value")
        if hasattr(control, "options"):
            control.value = str(rng.choice(control.options))
        elif hasattr(control, "step"):
            notches = round((control.max - control.min) / control.step)
            notch = rng.choice([0, notches]) if rng.random() < 1 / 3 else rng.integers(notches + 1)
            control.value = control.min + notch * control.step


def check_last_frame(demo):
    """Compare the headline with the drawn body and fingertips, and return its first word."""
    demo.progress.value = 100
    picture = demo.picture()
    scene, word = picture.scenes[1], picture.headline.split()[0].strip(".,:")
    (corners,) = np.array(paths(scene, fill="body"))
    body = Polygon(corners)
    pads = [paths(scene, fill=f"contact{finger}")[0] for finger in (0, 1)]
    tips = [LineString(pad[: len(pad) // 2]) for pad in pads]
    farther_gap = max(body.distance(tip) for tip in tips)
    side, leg = corners[1] - corners[0], np.diff(tips[1].coords[:2], axis=0)[0]
    angle = np.degrees(np.arctan2(side[1], side[0]) - np.arctan2(leg[1], leg[0]))
    tilt = abs((angle + 45) % 90 - 45)
    inside_a_tip = any(body.buffer(-0.001).intersects(tip) for tip in tips)

    if word == "Impossible":
        assert any(body.intersects(tip) for tip in tips)
        return word
    assert not inside_a_tip, picture.headline
    assert "inside the body" not in picture.headline
    if word == "Caught":
        assert farther_gap < 1e-4 and tilt < 1
    elif word == "Gripped":
        assert farther_gap < 1e-4
        assert tilt > 1 or "mm from its seat" in picture.headline
    else:
        assert (word, picture.tone) == ("Missed", "open")
        assert farther_gap > 1e-4
    return word


@pytest.mark.parametrize("count", [25, pytest.param(400, marks=pytest.mark.sweep)])
def test_the_catch_ends_as_its_headline_says(count):
    demo, rng, seen = cubesat.CatchDemo(), np.random.default_rng(count), set()
    for trial in range(count):
        choose_at_random(demo, rng)
        if trial % 2:  # Most of the range is a miss, so every other trial has a slow, centred body.
            for control in (demo.speed, demo.spin, demo.offset, demo.start):
                control.value *= 0.2
        seen.add(check_last_frame(demo))
    assert seen == {"Caught", "Gripped", "Missed", "Impossible"}


@pytest.mark.parametrize(("offset", "word"), [(4, "Caught"), (5, "Impossible"), (-20, "Impossible")])
def test_a_body_that_starts_inside_a_finger_is_not_called_a_miss(offset, word):
    assert check_last_frame(cubesat.CatchDemo("1U", speed=0, offset=offset)) == word


@pytest.mark.parametrize(("tip", "word"), [(10, "Gripped"), (35, "Caught")])
@pytest.mark.parametrize("closing_time", [0.9, 1])
def test_only_long_flat_tips_seat_a_spinning_body(tip, word, closing_time):
    assert check_last_frame(cubesat.CatchDemo("1U", "side", tip, spin=5, closing_time=closing_time)) == word


def test_the_catch_gives_no_outcome_before_its_last_frame():
    demo = cubesat.CatchDemo("1U", "side", spin=5)
    for progress in (0, 50, 75, 99):
        demo.progress.value = progress
        assert demo.picture().tone == "ink"


def test_a_pose_is_captured_when_its_dot_is_in_the_shaded_portrait():
    demo, rng, seen = cubesat.ZoneDemo(), np.random.default_rng(0), set()
    for _ in range(150):
        choose_at_random(demo, rng)
        demo.pose = rng.uniform(-1, 1, 3) * demo.capture.limits() * rng.choice([0.5, 1.05])
        picture = demo.picture()
        (dot,) = dots(picture.scenes[-1])
        regions = [Polygon(points) for points in paths(picture.scenes[-1], fill="closed") if len(points) > 2]
        if all(region.exterior.distance(dot) > 4 for region in regions):  # in pixels
            assert (picture.headline == "Captured.") == any(region.contains(dot) for region in regions)
            seen.add(picture.tone)
    assert seen == {"closed", "open"}


def test_the_coupling_is_held_when_the_clamp_is_inside_the_dashed_triangle():
    demo, rng, seen = holds.CouplingDemo(), np.random.default_rng(0), set()
    for _ in range(100):
        choose_at_random(demo, rng)
        demo.drag("clamp", rng.uniform(-0.045, 0.045, 2))
        picture = demo.picture()
        (triangle,) = paths(picture.scenes[0], dashed=True)
        inside = any(Polygon(triangle).contains(clamp) for clamp in dots(picture.scenes[0], Handle))
        assert picture.headline.endswith("is held.") == (inside and demo.skew.value < 90)
        seen.add(picture.tone)
    assert seen == {"closed", "marginal", "open"}


def test_the_pinwheel_is_in_form_closure_when_no_free_motion_is_drawn():
    demo, rng, seen = holds.PinwheelDemo(), np.random.default_rng(0), set()
    for _ in range(60):
        demo.restart()
        for finger, point in enumerate(demo.grasp.points):
            demo.drag(f"finger {finger}", np.where(np.abs(point) < 0.02, rng.uniform(-0.027, 0.027), point))
        picture = demo.picture()
        motions = [path for role in ("motion", "marginal") for path in paths(picture.scenes[0], fill=role)]
        assert picture.headline.startswith("Form closure") == (not motions)
        seen.add(picture.tone)
    assert {"closed", "open"} <= seen


def test_the_pocket_says_that_the_part_fits_when_it_is_drawn_inside():
    demo = holds.PocketDemo()
    for turn, half_width in itertools.product((0, 3, 20, 45), (27, 30, 45)):
        demo.turn.value, demo.half_width.value = turn, half_width
        picture = demo.picture()
        (pocket,), (part,) = (paths(picture.scenes[0], fill=role) for role in ("paper", "open"))
        overlap = (np.abs(part).max(axis=0) - np.max(pocket, axis=0)).max()
        assert picture.headline.startswith("The part fits") == (overlap < 1e-9)


def test_the_disc_is_caged_when_the_drawn_circles_enclose_its_centre():
    demo, rng, seen = holds.CageDemo(), np.random.default_rng(0), set()
    for _ in range(60):
        choose_at_random(demo, rng)
        if rng.random() < 0.3:
            demo.recentre()
        demo.drag("disc", rng.uniform(-0.04, 0.04, 2))
        picture = demo.picture()
        circles = [Polygon(points) for points in paths(picture.scenes[1], fill="grid")]
        unbroken = all(a.intersects(b) for a, b in itertools.pairwise([*circles, circles[0]]))
        inside = Polygon([circle.centroid for circle in circles]).contains(dots(picture.scenes[1])[-1])
        expected = "The disc has left" if not inside else "Caged" if unbroken else "Not caged"
        assert picture.headline.startswith(expected)
        seen.add(expected)
    assert len(seen) == 3


def test_a_set_of_poses_is_unbounded_when_it_has_dashed_edges():
    demo = holds.ToleranceDemo()
    for loose, clearance in itertools.product(demo.loose_menu.options, (0, 5, 100)):
        demo.loose_menu.value, demo.clearance.value = loose, clearance
        picture = demo.picture()
        for name, scene in zip(("twin", loose), picture.scenes, strict=True):
            assert (f"unbounded for the {name}" in picture.headline) == bool(paths(scene, dashed=True))


@pytest.mark.parametrize(("box", "count"), [("cube", 4), ("brick", 12), ("tile", 20)])
def test_the_hold_rate_in_the_headline_is_the_one_that_is_plotted(box, count):
    demo = holds.ScatterDemo()
    demo.box_menu.value, demo.contacts.value = box, count
    picture = demo.picture()
    chart = picture.scenes[1]
    (((_, bottom), (_, top)),) = paths(chart, dashed=True)
    plotted = (dots(chart)[-1].y - bottom) / (top - bottom)
    assert picture.headline.endswith(f"{plotted:.2%}.")
