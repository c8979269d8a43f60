"""In every demo, the headline agrees with what is drawn, over the whole range of its controls."""

import itertools
import pathlib
import re

import numpy as np
import pytest
from scipy.optimize import linprog
from shapely import LineString, MultiPoint, Point, Polygon, union_all

from grasp_edu import demos
from grasp_edu.demos import cubesat, holds
from grasp_edu.plots.marks import Dot, Handle, Label, Path
from grasp_edu.plots.palette import contact_role
from grasp_edu.plots.trials import trial_scene
from tests.demos.test_every_demo import exported_demos


def paths(scene, **look):
    marks = [mark for mark in scene.marks if isinstance(mark, Path)]
    return [mark.points for mark in marks if all(getattr(mark, key) == look[key] for key in look)]


def dots(scene, kind=Dot):
    return [Point(mark.at) for mark in scene.marks if isinstance(mark, kind)]


def labels(scene):
    return [mark.text.replace("−", "-") for mark in scene.marks if isinstance(mark, Label)]


def handles(scene):
    return {mark.name: np.array(mark.at) for mark in scene.marks if isinstance(mark, Handle)}


def arrows(scene, role):
    """The vector of each arrow, which is drawn as a line and then a triangle."""
    marks = [mark for mark in scene.marks if isinstance(mark, Path)]
    return [
        np.subtract(head.points[0], shaft.points[0])
        for shaft, head in itertools.pairwise(marks)
        if (shaft.stroke, len(shaft.points), head.fill, len(head.points)) == (role, 2, role, 3)
    ]


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def cones(scene):
    """For each planar friction cone that is drawn, by its colour: its apex, and its two edges."""
    fans = [mark for mark in scene.marks if isinstance(mark, Path) and mark.fill and len(mark.points) == 14]
    return {
        fan.fill: (np.array(fan.points[0]), np.subtract([fan.points[1], fan.points[-1]], fan.points[0]))
        for fan in fans
        if fan.opacity < 1
    }


def angle_inside(force, edges):
    """The angle from a force to the nearer edge of a cone, which is negative outside the cone."""
    middle = edges.sum(axis=0)
    half_angle, lean = (abs(np.arctan2(cross(middle, line), middle @ line)) for line in (edges[0], force))
    return half_angle - lean


def drawn_cones_give_closure(scene):
    """Lesson 04's test, on nothing but the picture."""
    rows = np.array(
        [[*edge, cross(apex, edge) / 0.05] for apex, edges in cones(scene).values() for edge in edges]
    )
    rows /= np.abs(rows).max()
    squeeze = linprog(np.ones(len(rows)), A_eq=rows.T, b_eq=np.zeros(3), bounds=(1, 1e5))
    return squeeze.success and np.linalg.matrix_rank(rows, tol=1e-6) == 3


def drag_at_random(demo, rng, share=1.0):
    """Drag some of the handles of the first panel to random places on it."""
    scene = demo.picture().scenes[0]
    for name in handles(scene):
        if name and rng.random() < share:
            at = rng.uniform(*scene.bounds)
            demo.press(name, at)
            demo.drag(name, at)


def set_number_of_fingers(demo, count):
    while len(demo.positions) != count:
        (demo.add_finger if len(demo.positions) < count else demo.remove_finger)()


def choose_at_random(demo, rng):
    """Set every slider and menu without redrawing. A third of the sliders go to an end of their range."""
    for control in demo.controls:
        control.listeners.clear()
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


@pytest.mark.parametrize(
    "make", [demos.Playground, demos.LiftDemo, demos.EpsilonDemo, demos.ChallengeDemo, demos.PinchMapDemo]
)
def test_a_planar_grasp_is_called_closed_when_its_drawn_cones_give_closure(make):
    demo, rng, seen = make(), np.random.default_rng(0), set()
    for _ in range(30):
        choose_at_random(demo, rng)
        if hasattr(demo, "film"):
            demo.film.progress.value = 0
        if make not in (demos.ChallengeDemo, demos.PinchMapDemo):
            set_number_of_fingers(demo, rng.integers(1, 6))
        drag_at_random(demo, rng)
        picture = demo.picture()
        body, says_closed = picture.scenes[0], bool(re.search(r"^Closed|: closed\.", picture.headline))
        assert says_closed == drawn_cones_give_closure(body) == (picture.tone == "closed")
        assert says_closed != bool(paths(body, stroke="motion"))
        seen.add(says_closed)
    assert seen == {True, False}


def test_a_pinch_is_closed_when_its_dot_is_on_a_green_island():
    demo, rng, seen = demos.PinchMapDemo(), np.random.default_rng(0), set()
    for _ in range(8):
        choose_at_random(demo, rng)
        islands = union_all([Polygon(strip) for strip in paths(demo.picture().scenes[1], fill="closed")])
        for at in rng.uniform(0.02, 0.98, (8, 2)):
            demo.press("map", at)
            picture = demo.picture()
            (dot,) = dots(picture.scenes[1], Handle)
            if islands.is_empty or islands.boundary.distance(dot) > 0.01:  # the map is drawn on a grid
                assert picture.headline.startswith("Closed") == islands.contains(dot)
                seen.add(picture.tone)
    assert seen == {"closed", "open"}


def check_end_of_film(demo):
    """Compare the headline with the drawn object and its dashed starting place, and return its first word."""
    demo.film.progress.value = 100
    picture = demo.picture()
    scene, word = picture.scenes[0], picture.headline.split(":")[0]
    (body,), (start,) = np.array(paths(scene, fill="body")), np.array(paths(scene, dashed=True))
    travel = np.linalg.norm(body - start, axis=1).max()
    if word == "Holds":
        assert travel < 0.001 + np.radians(1) * demo.shape.radius
    elif word == "Reseats":
        assert cones(scene), "no finger touches it"
        scene_at_rest = trial_scene(demo.trial, demo.grasp, demo.shape, frame=-1)
        assert np.abs(body - paths(scene_at_rest, fill="body")[0]).max() < 0.001, "it has not yet stopped"
    else:
        assert word == "Escapes"
        assert travel > 0.1 * demo.shape.radius
        # The fingers may still be pushing it away, but they must not be gripping it near its start.
        assert travel > demo.shape.radius or len(cones(scene)) < 2 or not drawn_cones_give_closure(scene)
    return word


@pytest.mark.parametrize("make", [demos.Playground, demos.LiftDemo])
@pytest.mark.parametrize("count", [10, pytest.param(120, marks=pytest.mark.sweep)])
def test_a_squeeze_ends_as_its_headline_says(make, count):
    demo, rng, seen = make(), np.random.default_rng(count), set()
    for _ in range(count):
        choose_at_random(demo, rng)
        demo.film.progress.value = 0
        set_number_of_fingers(demo, rng.integers(2, 5))
        drag_at_random(demo, rng)
        seen.add(check_end_of_film(demo))
    assert {"Holds", "Escapes"} <= seen


def test_a_finger_sticks_when_its_force_is_drawn_inside_its_cone():
    demo, rng, seen = demos.ContactDemo(), np.random.default_rng(0), set()
    for _ in range(100):
        choose_at_random(demo, rng)
        drag_at_random(demo, rng, share=0.7)
        picture = demo.picture()
        ((apex, edges),) = cones(picture.scenes[0]).values()
        force = handles(picture.scenes[0])["force"] - apex
        inside = angle_inside(force, edges)
        if abs(inside) < 1e-6:
            expected = "On the cone's edge"
        else:
            expected = (
                "Inside" if inside > 0 else "Outside" if force @ edges.sum(axis=0) >= 0 else "Impossible"
            )
        assert picture.headline.startswith(expected)
        seen.add(expected)
    assert {"Inside", "Outside", "Impossible"} <= seen


def test_the_headline_describes_the_column_that_is_picked_in_the_matrix():
    demo, rng = demos.MatrixDemo(), np.random.default_rng(0)
    for _ in range(40):
        choose_at_random(demo, rng)
        set_number_of_fingers(demo, rng.integers(1, 5))
        drag_at_random(demo, rng)
        demo.press("columns", rng.uniform(*demo.picture().scenes[1].bounds))
        picture = demo.picture()
        finger, direction = re.search(r"finger (\d)'s (\w+)", picture.headline).groups()
        role = contact_role(int(finger))
        (box,) = map(Polygon, paths(picture.scenes[1], fill=role))
        written = [mark for mark in picture.scenes[1].marks if isinstance(mark, Label)]
        name, *entries = (mark.text.replace("−", "-") for mark in written if box.contains(Point(mark.at)))
        assert name == direction[0] + "₀₁₂₃"[int(finger)]
        moment = re.search(r"a moment of (\S+)", picture.caption.replace("−", "-"))
        assert float(entries[2]) == (float(moment[1]) if moment else 0)


def test_the_block_holds_when_the_pointer_is_in_the_green_range_and_the_forces_in_their_cones():
    demo, rng, seen = demos.SqueezeDemo(), np.random.default_rng(0), set()
    for _ in range(80):
        choose_at_random(demo, rng)
        picture = demo.picture()
        body, scale = picture.scenes
        (((pointer, _), *_),) = paths(scale, fill="ink")
        ranges = {role: np.array(box)[:, 0] for role in ("closed", "open") for box in paths(scale, fill=role)}
        is_green = "closed" in ranges and ranges["closed"].min() <= pointer <= ranges["closed"].max()
        assert (picture.headline == "It holds.") == is_green
        inside = angle_inside(arrows(body, "contact0")[0], cones(body)["contact0"][1]) >= 0
        if picture.headline in ("It holds.", "It slips."):
            assert inside == is_green
        elif picture.headline.startswith("Crushed"):
            assert pointer > ranges["open"].min()
        else:
            assert "closed" not in ranges
        seen.add(picture.headline)
    assert len(seen) == 4


def test_a_bead_is_closed_when_its_drawn_hull_surrounds_the_origin():
    demo, rng, seen = demos.PushDemo(), np.random.default_rng(0), set()
    for _ in range(150):
        demo.pushes = np.ones((rng.integers(1, 7), 2))
        drag_at_random(demo, rng)
        picture = demo.picture()
        hull = MultiPoint(paths(picture.scenes[0], fill="hull")[0]).convex_hull
        is_inside = hull.buffer(-1e-9).contains(Point(0, 0))
        expected = "Closed" if is_inside else "Open" if hull.distance(Point(0, 0)) > 1e-9 else "Marginal"
        assert picture.headline.startswith(expected)
        seen.add(expected)
    assert len(seen) == 3


def test_every_free_motion_that_is_drawn_is_named_in_the_headline():
    demo, rng, seen = demos.EscapeDemo(), np.random.default_rng(0), set()
    for _ in range(60):
        choose_at_random(demo, rng)
        set_number_of_fingers(demo, rng.integers(1, 9))
        drag_at_random(demo, rng)
        picture = demo.picture()
        (scene,), headline = picture.scenes, picture.headline
        for role, words in [("motion", "turn counter-clockwise"), ("marginal", "turn clockwise")]:
            assert not paths(scene, fill=role) or words in headline or "either way" in headline
        assert bool(arrows(scene, "ink")) == ("slide" in headline)
        seen.add(picture.tone)
    assert seen == {"closed", "marginal", "open"}


def test_a_grasp_in_space_is_closed_when_a_squeeze_is_drawn_in_place_of_a_motion():
    demo, rng, seen = demos.SpaceDemo(), np.random.default_rng(0), set()
    for trial in range(24):
        choose_at_random(demo, rng)
        drag_at_random(demo, rng, share=trial % 2)
        picture = demo.picture()
        (scene,), says_closed = picture.scenes, picture.headline.startswith("Closed")
        squeeze = [arrow for finger in range(3) for arrow in arrows(scene, contact_role(finger))]
        assert says_closed == bool(squeeze) != bool(paths(scene, stroke="motion"))
        assert np.linalg.norm(np.sum(squeeze, axis=0)) < 4 * scene.pixel  # a very short arrow is left out
        seen.add(picture.tone)
    assert seen == {"closed", "marginal", "open"}


def test_the_more_reliable_grasp_is_the_one_whose_interval_is_drawn_higher():
    demo, rng, seen = demos.RobustnessDemo(), np.random.default_rng(0), set()
    for trial in range(8):
        choose_at_random(demo, rng)
        for control in (demo.position, demo.angle, demo.placement):
            control.value *= trial % 3 / 2
        picture = demo.picture()
        by_epsilon = sorted(picture.scenes, key=lambda scene: re.search(r"ε = (\S+)", scene.title)[1])
        lower, higher = (
            [float(end) for end in re.search(r"interval (\S+)% to (\S+)%", " ".join(labels(scene))).groups()]
            for scene in by_epsilon
        )
        assert ("lower ε" in picture.headline) == (lower[0] > higher[1])
        assert ("higher ε" in picture.headline) == (higher[0] > lower[1])
        seen.add(picture.headline)
    assert len(seen) > 1


def test_the_best_forces_hold_when_they_are_drawn_inside_the_cones_and_under_the_limit():
    demo, rng, seen = demos.BestForcesDemo(), np.random.default_rng(0), set()
    for _ in range(80):
        choose_at_random(demo, rng)
        drag_at_random(demo, rng, share=0.5)
        picture = demo.picture()
        body, chart = picture.scenes
        forces = {role: force for role in cones(body) for force in arrows(body, role)}
        seen.add(picture.headline)
        if picture.headline.startswith("No forces exist"):
            assert paths(body, stroke="motion") and not forces
            continue
        (((_, limit), _),) = paths(chart, dashed=True)
        bars = [np.array(bar)[:, 1].max() for role in cones(body) for bar in paths(chart, fill=role)]
        inside = all(angle_inside(force, cones(body)[role][1]) > -1e-4 for role, force in forces.items())
        if picture.headline.startswith("It holds"):
            assert inside and max(bars) < limit + 0.01
            assert np.linalg.norm(np.sum([*forces.values(), *arrows(body, "ink")], axis=0)) < 6 * body.pixel
        elif len(forces) == 3:  # a force that is too short to draw may be the one at fault
            assert not inside or max(bars) > limit
    assert len(seen) >= 4


def test_the_hand_holds_when_every_bar_of_torque_is_within_its_limits():
    demo, rng, seen = demos.HandDemo(), np.random.default_rng(0), set()
    for _ in range(60):
        choose_at_random(demo, rng)
        demo.drag("block", rng.uniform(*demo.picture().scenes[0].bounds))
        picture = demo.picture()
        allowed = np.array(paths(picture.scenes[1], fill="grid"))[..., 0]
        bars = np.array([bar for n in (0, 1) for bar in paths(picture.scenes[1], fill=contact_role(n))])[
            ..., 0
        ]
        within = allowed.min() - 0.1 < bars.min() and bars.max() < allowed.max() + 0.1  # in pixels
        assert (picture.headline == "It holds.") == within
        seen.add(within)
    assert seen == {True, False}


def test_the_book_turns_and_the_finger_sticks_as_the_drawn_force_implies():
    demo, rng, seen = demos.LimitSurfaceDemo(), np.random.default_rng(0), set()
    for _ in range(40):
        choose_at_random(demo, rng)
        demo.feet = np.array([(-0.09, 0.0), (0.06, 0.05), (0.06, -0.05)])
        drag_at_random(demo, rng, share=0.5)
        picture = demo.picture()
        table, headline = picture.scenes[0], picture.headline
        feet = [at for name, at in handles(table).items() if name.startswith("foot")]
        tips_over = bool(feet) and not Polygon(feet).buffer(-1e-9).contains(Point(0, 0))
        assert (headline == "The book tips over.") == tips_over
        seen.add(picture.tone)
        if tips_over:
            continue
        ((role, (finger, edges)),) = cones(table).items()
        (force,) = arrows(table, role)
        inside = angle_inside(force, edges)
        assert inside > -1e-6 if "sticks" in headline else abs(inside) < 1e-6
        # On three feet, a force through the centre can still turn the book, as the feet are not symmetric.
        if not feet and abs(moment := cross(finger, force)) > 1e-6:
            assert ("counter-clockwise" if moment > 0 else "turns clockwise") in headline
    assert seen == {"closed", "marginal", "open"}


@pytest.mark.sweep
def test_the_pose_in_the_headline_is_the_one_that_is_marked_in_the_ranking():
    demo, rng = demos.PickDemo(), np.random.default_rng(0)
    for friction, opening in [(0.5, 85), (1.5, 200), (0.2, 20)]:
        demo.friction.value, demo.opening.value = friction, opening
        demo.press("ranking", rng.uniform(*demo.picture().scenes[0].bounds))
        picture = demo.picture()
        (ranking,) = picture.scenes
        marked = [mark.text for mark in ranking.marks if isinstance(mark, Handle)]
        assert marked == re.findall(r"^Pose (\d+)", picture.headline)
        if marked:
            assert picture.headline.endswith(f"{demo.picks.scores[int(marked[0]) - 1]:.2f}")


@pytest.mark.sweep
def test_the_true_score_in_the_headline_is_the_one_that_is_written_on_the_true_part():
    demo, rng = demos.CameraDemo(), np.random.default_rng(0)
    for _ in range(4):
        choose_at_random(demo, rng)
        picture = demo.picture()
        written = re.findall(r"true: score (\S+)", " ".join(labels(picture.scenes[-1])))
        stated = re.findall(r"\d\.\d\d", picture.headline)
        assert written == (["0.00"] if "hits the part" in picture.headline else stated)


@pytest.mark.parametrize("make", exported_demos())
def test_no_demo_is_left_out_of_these_tests(make):
    assert f".{make.__name__}" in pathlib.Path(__file__).read_text(encoding="utf-8")
