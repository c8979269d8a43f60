"""Problems for lesson 07, on a block that can turn."""

import math
from functools import partial

from .. import flaws, requirements, sketches
from ..dice import Dice, keep, rounded, rounded_up
from ..plane import NORMALS, Block
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import term, tex

_ADDED = Flaw(
    "the parts were added",
    "A load's size is the length of a vector: the square root of the sum of the squares.",
)
_TIMES_EPSILON = Flaw(
    "multiplied by ε",
    "One unit of total normal force resists a load of size ε, so divide the load's size by ε.",
)
_AN_AXIS = Flaw(
    "an axis in place of a facet",
    "That is how far the hull extends along an axis. A facet is nearer to the origin than that.",
)
_NO_LENGTH = Flaw("the lever arm or L is missing", "An edge's moment is μ times its lever arm, divided by L.")
_LONGER_EDGES = Flaw(
    "the edges were lengthened",
    "Edges of unit length are shorter than edges with a unit normal force, so they give a smaller ε.",
)
_MIDDLE = Flaw("the middle of the face", "The middle is not always best. See how ε changes along the face.")


@generator("07", "The ball in the hull", minutes=6)
def force_budget(dice: Dice) -> Problem:
    score, length = dice.number(0.12, 0.45, 0.01), dice.number(30, 80, 5)
    force = (dice.signed(1, 9), dice.signed(1, 9))
    moment = dice.signed(0.08, 0.6, 0.01)
    pull = math.hypot(*force)
    metres = length / 1000
    size = math.hypot(pull, moment / metres)
    budget = rounded_up(size / score * dice.number(1.2, 2, 0.1), 5)
    room = math.sqrt((budget * score) ** 2 - pull**2)
    keep(abs(moment) / metres / pull, 0.4, 2.5)

    def picture() -> "sketches.Scene":
        scene = sketches.part(
            Block(1.6 * length, 1.2 * length).outline,
            "A force and a moment on a block",
            arrows=[((0, 0), force, "force")],
            dots=[((0, 0), "")],
        )
        scene.turn((0, 0), 24, moment, "motion")
        return scene

    return Problem(
        statement=rf"""
            A grasp has $\varepsilon = {score:g}$, with $L = {length:g}$ mm. A load has the force
            ${tex(force)}$ N and the moment ${tex(moment)}$ N·m. If you know only $\varepsilon$, what total
            normal force is guaranteed to balance this load? The gripper can supply {budget:g} N in all. If
            that same force acts, how large a moment is the gripper guaranteed to resist at the same time?""",
        givens={"score": score, "length": length, "force": force, "moment": moment, "budget": budget},
        picture=picture,
        asks=[Ask("total normal force", "N", 5, 150), Ask("size of the moment", "N·m", 0.1, 2)],
        answer=(size / score, room * metres),
        solution=rf"""
            **The load's size.** The moment counts as $\tau / L = {tex(moment)} / {tex(metres)} =
            {tex(moment / metres)}$ N. So the size is

            $$\sqrt{{{term(force[0])}^2 + {term(force[1])}^2 + {term(moment / metres)}^2}} = {tex(size)}
            \text{{ N}},$$

            and in the worst direction, a load of that size needs ${tex(size)} / {score:g} =
            {tex(size / score)}$ N.

            **The largest moment.** With {budget:g} N, the grasp resists every load up to the size ${budget:g}
            \times {score:g} = {tex(budget * score)}$ N. The force has the size ${tex(pull)}$ N, which leaves
            $\sqrt{{{tex(budget * score)}^2 - {tex(pull)}^2}} = {tex(room)}$ N for $\tau / L$. Multiply by $L$
            to get ${tex(room * metres)}$ N·m.""",
        slips=[
            flaws.NOT_SCALED.giving((math.hypot(pull, moment) / score, room)),
            _ADDED.giving(((pull + abs(moment) / metres) / score, (budget * score - pull) * metres)),
            _TIMES_EPSILON.giving((size * score, math.sqrt((budget / score) ** 2 - pull**2) * metres)),
        ],
    )


@generator("07", "Choices hidden in the number", minutes=11)
def level_pinch_epsilon(dice: Dice) -> Problem:
    block, mu = Block(dice.number(40, 140, 2), 50), dice.number(0.2, 1, 0.01)
    length, load = dice.number(30, 90, 5), dice.number(2, 30, 0.5)
    arm = block.width / 2
    edge = math.hypot(1, mu)
    m = mu * arm / length

    def scores(score: float) -> Numbers:
        return score, score / edge, load / score

    score = 1 / math.hypot(1, 1 / mu, 1 / m)
    return Problem(
        statement=rf"""
            Two level fingers, with $\mu = {mu:g}$, pinch a block that is {block.width:g} mm wide. Take
            moments about the point midway between them, with $L = {length:g}$ mm. Write down the four
            primitive wrenches, and find $\varepsilon$ from one facet of their hull. What would a program
            report that uses edges of unit length? And what total normal force is needed for the worst load of
            size {load:g} N?""",
        givens={"width": block.width, "mu": mu, "length": length, "load": load},
        picture=lambda: sketches.part(
            block.outline,
            "A level pinch on a block",
            [((-arm, 0), NORMALS["left"]), ((arm, 0), NORMALS["right"])],
            dots=[((0, 0), "centre")],
        ),
        asks=[
            Ask("ε", "", 0.05, 0.7),
            Ask("ε with unit edges", "", 0.05, 0.7),
            Ask("normal force", "N", 3, 300),
        ],
        answer=scores(score),
        solution=rf"""
            **The wrenches.** Each edge's moment, over $L$, has the size ${mu:g} \times {arm:g} / {length:g} =
            {tex(m)}$. So the primitive wrenches are ${tex((1, mu, -m))}$, ${tex((1, -mu, m))}$,
            ${tex((-1, -mu, -m))}$ and ${tex((-1, mu, m))}$.

            **A facet.** The cross product of two sides of the last three wrenches' triangle lies along
            $\mathbf u = {{(-1,\ -1/{mu:g},\ 1/{tex(m)})}}$. As a check, each of the three has $\mathbf w
            \cdot \mathbf u = 1$. So the facet is $1 / |\mathbf u|$ from the origin, and by symmetry the other
            facets are at the same distance:

            $$\varepsilon = 1 \big/ \sqrt{{1 + {tex(1 / mu)}^2 + {tex(1 / m)}^2}} = {tex(score)} .$$

            **Edges of unit length** divide that by $\sqrt{{1 + \mu^2}} = {tex(edge)}$, which gives
            ${tex(score / edge)}$.

            **The normal force** comes from our own $\varepsilon$, whose edges have a unit normal force:
            ${load:g} / {tex(score)} = {tex(load / score)}$ N.""",
        slips=[
            _AN_AXIS.giving(scores(min(mu, m))),
            _NO_LENGTH.giving(scores(1 / math.hypot(1, 1 / mu, 1 / mu))),
            _LONGER_EDGES.giving((score, score * edge, load / score)),
        ],
    )


@generator("07", "A challenge", minutes=10, by_hand=False)
def third_finger(dice: Dice) -> Problem:
    block = Block(dice.number(80, 200, 10), dice.number(50, 90, 10))
    mu = dice.number(0.3, 0.7, 0.05)
    fixed = [block.point_on("bottom", dice), block.point_on(dice.choice(("left", "right")), dice)]
    end = block.width / 2
    places = [float(x) for x in range(2 - int(end), int(end) - 1, 2)]
    found = requirements.epsilons_on_top(places, block.width, block.height, fixed, mu)
    best = max(found)
    keep(best, 0.1)
    target = rounded(0.98 * best, 3)
    good = [x for x, score in zip(places, found, strict=True) if score >= target]
    keep(len(good), 2, 4)
    keep(max(map(abs, good)), most=end - 6)
    example = places[found.index(best)]

    return Problem(
        statement=rf"""
            A {block} block is centred on the origin. Fingers 0 and 1 touch it at ${tex(fixed[0])}$ and
            ${tex(fixed[1])}$ mm. Place finger 2 on the top face so that $\varepsilon$ is at least {target:g},
            with $\mu = {mu:g}$ at every finger. Use the library, with the centre and the $L$ that a shape
            gives its grasps.""",
        givens={"block": block, "fixed": fixed, "mu": mu, "target": target},
        picture=lambda: sketches.part(
            block.outline,
            "A block with a finger below it and a finger on one side",
            [(fixed[0], (0, 1)), (fixed[1], (-fixed[1][0], 0))],
        ),
        asks=[Ask("finger 2's x", "mm", 1, 100)],
        answer=(example,),
        solution=rf"""
            There is one number to choose, so try the whole face, in steps of 2 mm.

            ```python
            block = shapes.rectangle({block.width / 1000:g}, {block.height / 1000:g})
            fixed = [({fixed[0][0]:g}, {fixed[0][1]:g}), ({fixed[1][0]:g}, {fixed[1][1]:g})]
            places = np.arange({places[0]:g}, {end:g}, 2)
            points = np.array([[*fixed, (x, {block.height / 2:g})] for x in places]) / 1000
            answer = places[ge.epsilon(block.grasp_near(points, mu={mu:g})).argmax()]
            ```

            The best of these is $x = {tex(example)}$ mm, where $\varepsilon = {tex(best)}$. The positions
            from ${tex(good[0])}$ to ${tex(good[-1])}$ mm all reach the target.""",
        slips=[_MIDDLE.giving((0,))],
        find_flaw=partial(
            requirements.flaw_in_finger,
            width=block.width,
            height=block.height,
            fixed=fixed,
            mu=mu,
            target=target,
        ),
    )
