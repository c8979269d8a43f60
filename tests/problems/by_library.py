"""A second route to each generator's answer, by its name. For a design, whether an answer meets it."""

import numpy as np
from scipy.optimize import brentq, linprog, nnls
from scipy.spatial import ConvexHull
from scipy.stats import binom

import grasp_edu as ge
from grasp_edu import cubesat, friction, hands, holds, shapes
from grasp_edu.planning.gripper import frames

APPROXIMATE = {"ellipse_in_a_pocket": 0.003, "exit_time": 0.003}
ROUND_THE_BLOCK = ["bottom", "right", "top", "left"]


def unit(degrees):
    z = np.exp(1j * np.radians(degrees))
    return np.stack([np.real(z), np.imag(z)], axis=-1)


def grasp(millimetres, normals, mu=0.0, **options):
    inward = {"left": (1, 0), "right": (-1, 0), "bottom": (0, 1), "top": (0, -1)}
    normals = [inward[normal] if isinstance(normal, str) else normal for normal in normals]
    return ge.Grasp(np.array(millimetres) / 1000, normals, mu, **options)


def level_pinch(left, right, mu, **options):
    return grasp([(-left, 0), (right, 0)], ["left", "right"], mu, **options)


def wrench_of(force, millimetres, about=(0, 0)):
    g = grasp([millimetres], [force], center=np.array(about) / 1000)
    return np.linalg.norm(force) * ge.grasp_matrix(g)[:, 0]


def sloping_face(force, angle):
    fn, ft = np.linalg.solve(ge.grasp_matrix(grasp([(0, 0)], [unit(angle)]))[:2], force)
    return fn, ft, np.tan(np.arccos(fn / np.linalg.norm(force)))


def power_of_a_push(point, force, twist):
    velocity = twist[:2] + np.cross([0, 0, twist[2]], [*point, 0])[:2] / 1000
    return wrench_of(force, point)[2], velocity @ force


def net_wrench(points, faces, dials):
    return ge.grasp_matrix(grasp(points, faces)) @ dials


def moved_reference(a, b, force, moment):
    def about(point):
        return moment + wrench_of(force, a, point)[2]

    return about(b), about((0, 0)) / (about((0, 0)) - about((1, 0)))


def set_the_dials(answer, points, mu, wrench, most):
    miss = ge.grasp_matrix(grasp(points, ["left", "right"])) @ answer - wrench
    fn, ft = np.reshape(answer, (2, 2)).T
    return all(abs(miss) <= (0.05, 0.05, 0.005)) and all(abs(ft) <= mu * fn) and all(fn <= most)


def off_centre_lift(left, right, grams, acceleration, mu):
    found = ge.contact_forces(level_pinch(left, right, mu), [0, -grams / 1000 * (9.81 + acceleration), 0])
    return found.forces[0, 1], -found.forces[1, 1], found.normal_forces.max()


def sizing_job(grams, wet, safety, acceleration, crush):
    each = safety * ge.contact_forces(level_pinch(30, 30, wet), [0, -grams / 1000, 0]).normal_forces.max()
    return each * (9.81 + acceleration), crush / each - 9.81


def primitive_wrench(point, normal, mu, length, sign):
    return ge.primitive_wrenches(grasp([point], [normal], mu, length=length / 1000))["+-".index(sign)]


def closure_weights(answer, wrenches):
    assert ge.hull_margin(wrenches) > 1e-3
    return min(answer) > 0 and all(abs(answer @ np.array(wrenches)) <= 0.005 * (answer @ np.abs(wrenches)))


def least_friction(points, angles):
    g = grasp(points, unit(np.array(angles)))
    d = np.diff(g.points, axis=0)[0]
    return *np.degrees(np.arccos(g.normals @ d * [1, -1] / np.linalg.norm(d))), ge.least_friction(g)


def pinch_a_wedge(answer, length, left, right, x0, mu):
    top = answer[0], np.interp(answer[0], [0, length], [left, right])
    g = grasp([(x0, 0), top], ["bottom", (right - left, -length)], mu)
    return 0 < answer[0] < length and ge.force_closure(g).closed


def free_centre(answer, width, height, points):
    pins = shapes.Polygon(np.array([(0, 0), (width, 0), (0, height)]) / 1000).grasp_near(
        np.array(points) / 1000
    )
    return abs(answer[2]) == 1 and ge.escape_region(pins).allows(np.array(answer[:2]) / 1000, int(answer[2]))


def clamped_nest(block, x0, x1, y2, size, angle):
    a, b = np.array(block) / 2
    g = grasp([(x0, -b), (x1, -b), (-a, y2), (a, b)], ["bottom", "bottom", "left", -unit(angle)])
    weights = ge.form_closure(g).weights
    return size * weights[:3] / weights[3]


def closed_bead(pushes):
    facets = ConvexHull(pushes).equations
    return ge.hull_margin(pushes), *-facets[facets[:, 2].argmax(), :2]


def open_bead(pushes):
    amounts, _ = nnls(np.vstack([np.transpose(pushes), np.ones(3)]), [0, 0, 1])
    return *(amounts @ pushes / amounts.sum()), ge.hull_margin(pushes)


def third_push(answer, pushes, most, target):
    return np.linalg.norm(answer) <= most and ge.hull_margin([*pushes, answer]) >= target


def force_budget(score, length, force, moment, budget):
    def needed(moment):
        return np.linalg.norm([*force, 1000 * moment / length]) / score

    return needed(moment), brentq(lambda moment: needed(moment) - budget, 0, 10)


def level_pinch_epsilon(width, mu, length, load):
    g = level_pinch(width / 2, width / 2, mu, length=length / 1000)
    return ge.epsilon(g), ge.epsilon(g, normalize="edge"), load / ge.epsilon(g)


def third_finger(answer, block, fixed, mu, target):
    a, b = np.array(block) / 2
    faces = ["bottom", "left" if fixed[1][0] < 0 else "right", "top"]
    g = grasp([*fixed, (answer[0], b)], faces, mu, length=np.hypot(a, b) / 1000)
    return abs(answer[0]) < a and -ConvexHull(ge.primitive_wrenches(g)).equations[:, -1].max() >= target


def pyramid_edge(point, normal, mu, length, edges, j):
    return ge.primitive_wrenches(grasp([point], [normal], mu, length=length / 1000), edges=edges)[int(j), 3:]


def soft_pinch(weight, offset, mu, gamma, most):
    g = grasp([(-10, 0, 0), (10, 0, 0)], [(1, 0, 0), (-1, 0, 0)], mu, torsion=gamma / 1000)

    def squeeze(offset):
        return ge.contact_forces(g, [0, 0, -weight, -weight * offset / 1000, 0, 0]).normal_forces.max()

    here, centred = squeeze(offset), squeeze(0)
    return here, offset * (most - centred) / (here - centred)


def pyramid_bounds(weight, mu, edges):
    rim = ge.primitive_wrenches(grasp([(0, 0, 0)], [(0, 0, 1)], mu, length=1), edges=edges)[:, :2]
    worst = ge.hull_margin(rim)
    return weight / 2 / worst, mu * mu / worst


def task_score(width, mu, weight, shove, moment):
    g, loads = level_pinch(width / 2, width / 2, mu), [(shove, -weight, 0), (0, -weight, moment)]
    return *(ge.contact_forces(g, load).normal_forces.sum() for load in loads), ge.task_quality(g, loads)


def enough_trials(trials, closed, wanted):
    p = closed / trials
    return 200 * binom.std(trials, p) / trials, binom.var(1, p) * (200 / wanted) ** 2


def missed_disc(radius, error):
    g = shapes.Circle(radius / 1000).grasp_near((np.array([(-radius, 0), (radius, 0)]) + error) / 1000)
    return *np.degrees(np.arcsin(-g.normals[:, 1])), ge.least_friction(g)


def gap_speeds(points, slide, spin):
    return holds.contact_rows(grasp(points, ROUND_THE_BLOCK, length=0.001)) @ [*slide, spin]


def located_not_held(x0, x1, y2, speeds):
    g = grasp([(x0, -30), (x1, -30), (-40, y2)], ["bottom", "bottom", "left"], length=0.001)
    return np.linalg.solve(holds.contact_rows(g), speeds) * [1, 1, 180 / np.pi]


def ellipse_in_a_pocket(width, height, microns):
    def rise(turn):
        return np.hypot(width * np.sin(turn), height * np.cos(turn)) / 2 - height / 2

    return rise(1e-4) / 1e-8, np.degrees(brentq(lambda turn: rise(turn) - microns / 1000, 0, 1))


def cage_for_all(answer, smallest, largest, room):
    def cages(count, ring):
        return np.isfinite(holds.cage_area(ring * unit(360 * np.arange(count) / count), smallest))

    count, ring = answer
    fits = count == round(count) and ring >= largest + room
    return fits and cages(count, ring) and not cages(count - 1, largest + room)


def play_in_a_fixture(points, microns):
    rows = holds.contact_rows(grasp(points, ROUND_THE_BLOCK, length=0.001))
    limits = [linprog([0, 0, sense], -rows, [microns / 1000] * 4, bounds=(None, None)) for sense in (-1, 1)]
    return [np.degrees(abs(limit.x[2])) for limit in limits]


def side_room(a, b, tip, angle, opening):
    capture = cubesat.Capture(a / 1000, b / 1000, tip / 1000, "side", opening / 1000)
    return [1000 * capture.portrait(np.radians(angle), along)[1] for along in "yx"]


def size_the_vees(answer, a, shift, angle):
    def captures(tip, opening):
        if tip <= 0 or opening <= a * np.sqrt(2):
            return False
        capture = cubesat.Capture(a / 1000, a / 1000, tip / 1000, "corner", opening / 1000)
        return capture.contains(0, shift / 1000, np.radians([angle, -angle])).all()

    tip, opening = answer
    return captures(tip, opening) and not captures(tip - 2, opening) and not captures(tip, opening - 4)


def exit_time(a, tip, drift, spin, opening):
    capture = cubesat.Capture(a / 1000, a / 1000, tip / 1000, "corner", opening / 1000)
    time = capture.exit_time(drift / 1000, np.radians(spin))
    return time, 1000 * capture.closing_speed(time)


def first_knock(a, tip, finger, height):
    """Momentum, angular momentum and no bounce, for the speed, the spin and the impulse on a unit mass."""
    arm = height - tip / 2
    speed, spin, _ = np.linalg.solve([[1, 0, -1], [0, (a**2 + a**2) / 12, -arm], [1, arm, 0]], [0, 0, finger])
    return speed, np.degrees(spin)


def choose_a_pad(answer, mass, drift, travel, latest, force, stroke):
    time, stiffness = answer
    if not (0 < time <= latest and stiffness > 0):
        return False
    bare = cubesat.impact(mass, (drift + travel / time) / 1000, stiffness, damping=0)
    return 0.81 * bare.force <= force and 0.67 * bare.stroke <= stroke / 1000


def shared_cradle(grams, mu, cap):
    g, weight = (
        grasp([(-40, 0), (40, 0), (0, -30)], ["left", "right", "bottom"], mu),
        [0, -9.81e-3 * grams, 0],
    )
    gentlest = ge.contact_forces(g, weight, objective="largest")
    return gentlest.normal_forces.max(), ge.contact_forces(g, weight, max_normal=cap).normal_forces.sum()


def cone_or_pyramid(grams, mu, sideways, upward):
    g = grasp([(-40, 0, 0), (40, 0, 0)], [(1, 0, 0), (-1, 0, 0)], mu)
    load = -grams / 1000 * np.array([0, sideways, 9.81 + upward, 0, 0, 0])
    return [ge.contact_forces(g, load, edges).normal_forces[0] for edges in ("round", 4)]


def power_budget(points, mu, cap, velocity, turn):
    edges = ge.primitive_wrenches(grasp(points, ["left", "bottom"], mu, length=1))
    return cap * (-edges @ [*velocity, 1000 * turn]).reshape(2, 2).max(axis=1)


def finger_torques(links, angles, force):
    return hands.Finger(np.array(links) / 1000).jacobian(np.radians(angles)).T @ force


def follow_the_block(links, half, velocity, turn):
    finger, g = hands.Finger(np.array(links) / 1000), grasp([(-half, 0)], ["left"])
    twist = [*np.array(velocity) / 1000, turn]
    return np.linalg.solve(finger.jacobian(np.radians([90, -90])), ge.grasp_matrix(g).T @ twist)


def heaviest_block(links, mu, limits):
    (up, across), g = np.array(links) / 1000, level_pinch(30, 30, mu)
    hand = hands.PlanarHand(
        [hands.Finger((up, across), (side * (0.03 + across), -up), bend=side) for side in (-1, 1)]
    )
    kilogram = ge.contact_forces(g, [0, -9.81, 0], jacobian=hand.jacobian(hand.reach(g.points)))
    mass = (np.tile(limits, 2) / np.abs(kilogram.joint_torques)).min()
    return mass, mass * kilogram.normal_forces[0]


def crank_gripper(crank, rod, angle, torque, rpm):
    gripper, theta = hands.SliderCrank(crank / 1000, rod / 1000), np.radians(angle)
    return gripper.force(theta, torque), 1000 * gripper.speed(theta, 2 * np.pi * rpm / 60)


def reseating_turn(width, offset, mu):
    """Turn the block until the fingers, still on their rails, need just the friction that they have."""

    def pinch(turn):
        normal = unit(turn)
        across = (width / 2 - offset / 2 * normal[1]) / normal[0]
        return grasp([(-across, -offset / 2), (across, offset / 2)], [normal, -normal], mu)

    opposite = np.degrees(np.arcsin(offset / width))
    turn = brentq(lambda turn: ge.least_friction(pinch(turn)) - mu, 0, opposite)
    return turn, width - 2000 * pinch(turn).points[1, 0]


def hardest_shake(grams, mu, squeeze, frequency):
    for_each_newton = ge.contact_forces(level_pinch(40, 40, mu), (0, -1, 0)).normal_forces[0]
    acceleration = squeeze / for_each_newton / (grams / 1000) - 9.81
    return acceleration, 1000 * acceleration / (2 * np.pi * frequency) ** 2


def twist_to_spare(squeeze, mu, torsion, weight):
    def most(order):
        def spare(twist):
            return squeeze - np.linalg.norm([weight / 2 / mu, twist / 2 / torsion], order)

        return brentq(spare, 0, 1e4)

    return most(1), most(2)


def mesh_face(a, b, c):
    volume = np.linalg.det([a, b, c]) / 6
    solid = shapes.Mesh([(0, 0, 0), a, b, c], [(1, 2, 3), (0, 1, 2), (0, 2, 3), (0, 3, 1)])
    assert np.isclose(solid.volume, abs(volume))
    sides = np.linalg.norm(np.subtract([a, b, c], [b, c, a]), axis=1)
    heron = np.sqrt(sides.sum() / 2 * np.prod(sides.sum() / 2 - sides))
    from_the_origin = np.linalg.solve([a, b, c], np.ones(3))
    return heron, -np.sign(volume) * from_the_origin[2] / np.linalg.norm(from_the_origin), volume


def gripper_frame(p0, p1, height, point, top):
    contacts = np.array([(*p0, height), (*p1, height)])
    ahead = frames(contacts, np.array(0.0))[2, 1:3]
    pose = frames(contacts, np.arctan2(ahead[0], -ahead[1]))
    assert np.allclose(pose[:3, 2], (0, 0, -1))
    return np.linalg.solve(pose, [*point, top, 1])[:3]


def lift_score(mu, slant, distance, along, across, pad):
    """The centred part by statics on the cones' edges, and the other from the ellipsoid that is stated."""
    pinch = grasp([(-distance / 2, 0), (distance / 2, 0)], [unit(slant), unit(180 - slant)], mu)
    squeeze = ge.contact_forces(pinch, [0, 1, 0]).forces[0, 0]
    shares = np.array([1, across / pad, along / (distance / 2 + pad)])
    return 1 / squeeze, 1 / (squeeze * np.linalg.norm(shares))


def two_pixels(focal, first, near, second, far):
    camera = [(focal, 0, 320), (0, focal, 240), (0, 0, 1)]
    a, b = near * np.linalg.solve(camera, [*first, 1]), far * np.linalg.solve(camera, [*second, 1])
    return *a[:2], np.linalg.norm(a - b)


def fitted_normal(points):
    middle = np.mean(points, axis=0)
    normal = np.linalg.svd(points - middle)[2][-1]
    return *np.sign(normal @ middle) * normal, np.std(points @ normal)


def noisy_normal(focal, depth, pixels, error, angle):
    tilt = np.degrees(np.arctan(np.polyfit([0, pixels * depth / focal], [-error, error], 1)[0]))
    return tilt, ge.least_friction(grasp([(0, 0), 50 * unit(-angle)], [unit(tilt), -unit(-angle)]))


def friction_on_feet(feet, normal_forces, mu, pivot, sense):
    twist = friction.rotation_twist(np.array(pivot) / 1000, -1 if sense == "clockwise" else 1)
    return friction.Patch(np.array(feet) / 1000, normal_forces, mu).wrench(twist)


def pushed_box(width, depth, x, radius, speed, grams, mu):
    limit = mu * 9.81 * grams / 1000
    surface = friction.Ellipsoid(limit, limit * radius / 1000)
    result = friction.push(surface, (x / 1000, -depth / 2000), (0, 1), (0, speed / 1000), mu=10)
    return np.degrees(result.twist[2]), abs(result.force[0] / result.force[1]), np.linalg.norm(result.force)
