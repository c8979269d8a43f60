"""Problems for lesson 09."""

import math

from .. import sketches
from ..dice import Dice, keep
from ..plane import NORMALS, Block, arctan, polar, tan
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import tex

_EASIEST = Flaw("the easier load was scored", "Your forces are right. The score is set by the hardest load.")
_SUMMED = Flaw(
    "the loads were added",
    "Your forces are right. The loads act one at a time, so use the larger force, and not the sum.",
)
_NO_MOMENT = Flaw(
    "the moment is missing",
    "A moment raises one finger's tangential force, and both fingers must squeeze hard enough for that "
    "finger.",
)
_EACH_FINGER = Flaw("one finger's force", "N is the normal force summed over both fingers.")
_NO_TWO = Flaw("the factor of two is missing", "A 95% interval reaches 2 √(p(1 − p)/n) each way.")
_WHOLE_WIDTH = Flaw(
    "the interval's whole width",
    "That is the whole width of the interval. The question asks for half of that width, which is the "
    "number after ±.",
)
_NOT_SQUARED = Flaw(
    "the ratio was not squared",
    "Your interval is right. To halve its width, you need four times as many trials.",
)
_WHOLE_SLIDE = Flaw(
    "the angle at the centre was used",
    "Your angles are right. But the angle between each normal and the line through the fingers is only "
    "half of their sum.",
)
_ONLY_UP = Flaw(
    "the sideways error is missing",
    "The sideways error brings one finger's target point nearer to the centre than the other finger's.",
)


@generator("09", "Four scores", minutes=12)
def task_score(dice: Dice) -> Problem:
    block = Block(dice.number(40, 100, 10), 120)
    mu = dice.number(0.3, 0.8, 0.05)
    weight, shove, moment = dice.number(2, 12, 0.5), dice.signed(2, 14), dice.signed(0.04, 0.3, 0.01)
    arm = block.width / 2000
    larger = weight / 2 + abs(moment) / (2 * arm)
    first = weight / mu + abs(shove)
    second = 2 * larger / mu

    def scored(first: float, second: float) -> Numbers:
        return first, second, 1 / max(first, second)

    return Problem(
        statement=rf"""
            Two level fingers, with $\mu = {mu:g}$, pinch a bottle that is {block.width:g} mm wide. Its
            centre is midway between them. A task has two loads about that centre, in N and N·m:
            ${tex((shove, -weight, 0))}$ as the arm swings, and ${tex((0, -weight, moment))}$ as the liquid
            moves inside the bottle. Find the least total normal force for each, $N_0$ and $N_1$, and the
            task score $Q_\text{{task}}$.""",
        givens={"width": block.width, "mu": mu, "weight": weight, "shove": shove, "moment": moment},
        picture=lambda: sketches.part(
            block.outline,
            "A level pinch on a bottle",
            [((-block.width / 2, 0), NORMALS["left"]), ((block.width / 2, 0), NORMALS["right"])],
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask("N0", "N", 3, 60), Ask("N1", "N", 3, 90), Ask("Q", "", 0.01, 0.3)],
        answer=scored(first, second),
        solution=rf"""
            **The first load.** With no moment, each finger lifts with ${tex(weight / 2)}$ N, and so must push
            with at least ${tex(weight / 2)} / {mu:g} = {tex(weight / 2 / mu)}$ N. The
            {"right" if shove > 0 else "left"} one must push {abs(shove):g} N harder than the other, to
            balance the sideways force. So $N_0 = 2 \times {tex(weight / 2 / mu)} + {abs(shove):g} =
            {tex(first)}$ N.

            **The second load.** Only the tangential forces have a lever arm, of ${tex(arm)}$ m each. To
            balance the moment, one grows and the other falls by ${tex(abs(moment))} / {tex(2 * arm)} =
            {tex(larger - weight / 2)}$ N. The larger is then ${tex(larger)}$ N. The two normal forces are
            equal, so both must be enough for that tangential force: $N_1 = 2 \times {tex(larger)} / {mu:g} =
            {tex(second)}$ N.

            **The score** is set by the harder load: $1 / {tex(max(first, second))} =
            {tex(1 / max(first, second))}$.""",
        slips=[
            _EASIEST.giving((first, second, 1 / min(first, second))),
            _SUMMED.giving((first, second, 1 / (first + second))),
            _NO_MOMENT.giving(scored(first, weight / mu)),
            _EACH_FINGER.giving(scored(weight / 2 / mu + abs(shove), second / 2)),
        ],
    )


@generator("09", "The fingers will miss", minutes=5)
def enough_trials(dice: Dice) -> Problem:
    trials = dice.number(100, 1500, 50)
    closed, wanted = dice.number(trials // 2, trials * 0.94 // 1), dice.number(0.3, 2, 0.05)
    p = closed / trials
    reach = 200 * math.sqrt(p * (1 - p) / trials)  # two standard errors, in percentage points
    keep(reach / wanted, 1.3)
    needed = trials * (reach / wanted) ** 2

    def picture() -> "sketches.Scene":
        scene = sketches.blank(
            (0.5, 0), 0.14, f"{closed:g} of {trials:g} trials stay in force closure", (430, 100)
        )
        for start, end, role, count in [(0, p, "closed", closed), (p, 1, "open", trials - closed)]:
            scene.patch([(start, -0.06), (end, -0.06), (end, 0.02), (start, 0.02)], role)
            edge, anchor = (0, "start") if role == "closed" else (1, "end")
            scene.label((edge, 0.06), f"{count:g} {role}", role, anchor=anchor, bold=True)
        return scene

    return Problem(
        statement=rf"""
            A grasp stays in force closure in {closed:g} of {trials:g} Monte Carlo trials. Its probability
            of closure is to be quoted as a percentage, with a 95% confidence interval. By the simple
            formula, how many percentage points does that interval reach on each side? And how many trials
            in all would bring that down to ±{wanted:g}, if the proportion of trials in force closure
            stayed the same?""",
        givens={"trials": trials, "closed": closed, "wanted": wanted},
        picture=picture,
        asks=[Ask("plus or minus", "percentage points", 1, 10), Ask("trials", "", 300, 120_000)],
        answer=(reach, needed),
        solution=rf"""
            **The interval.** The proportion is $p = {closed:g} / {trials:g} = {tex(p)}$. So

            $$2\sqrt{{p(1 - p)/n}} = 2\sqrt{{{tex(p)} \times {tex(1 - p)} / {trials:g}}} = {tex(reach / 100)}
            ,$$

            which is ${tex(reach)}$ percentage points.

            **The trials.** The interval must shrink by the factor ${tex(reach)} / {wanted:g} =
            {tex(reach / wanted)}$. Its width is proportional to $1 / \sqrt n$, so we need about
            ${trials:g} \times {tex(reach / wanted)}^2 = {tex(needed)}$ trials.""",
        slips=[
            _NO_TWO.giving((reach / 2, needed / 4)),
            _WHOLE_WIDTH.giving((2 * reach, 4 * needed)),
            _NOT_SQUARED.giving((reach, trials * reach / wanted)),
        ],
    )


@generator("09", "The fingers will miss", minutes=9)
def missed_disc(dice: Dice) -> Problem:
    radius = dice.number(15, 45)
    x, y = dice.signed(2, 8, 0.5), dice.number(3, 14, 0.5)
    aims = (x - radius, y), (x + radius, y)

    def landed(x: float, halved: bool = True) -> Numbers:
        left, right = arctan(y / (radius - x)), arctan(y / (radius + x))
        return left, right, tan((left + right) / (2 if halved else 1))

    left, right, mu = landed(x)
    return Problem(
        statement=rf"""
            A robot plans to pinch a disc of radius {radius:g} mm at the two ends of its level diameter.
            Its camera has an error, so both fingers aim ${tex((x, y))}$ mm from their planned places. Each
            finger lands on the point of the rim that is nearest to its target. Seen from the centre, at
            what angle above the level diameter does finger 0 land, on the left, and finger 1, on the
            right? Above what friction coefficient is the pinch still in force closure?""",
        givens={"radius": radius, "error": (x, y)},
        picture=lambda: sketches.part(
            sketches.oval(radius, radius),
            "A disc, and the two points at which the fingers aim",
            dots=[(aims[0], "aim 0"), (aims[1], "aim 1"), ((0, 0), "centre")],
            beside=[*aims, polar(1.2 * radius, 0), polar(1.2 * radius, 180)],
        ),
        asks=[
            Ask("finger 0's angle", "degrees", 4, 40),
            Ask("finger 1's angle", "degrees", 4, 40),
            Ask("μ", "", 0.08, 0.8),
        ],
        answer=(left, right, mu),
        solution=rf"""
            **Where they land.** The targets are ${tex(aims[0])}$ and ${tex(aims[1])}$ mm. The rim's nearest
            point is on the line from the centre through the target. So the angles are $\arctan({y:g} /
            {tex(radius - x)}) = {tex(left)}°$ and $\arctan({y:g} / {tex(radius + x)}) = {tex(right)}°$.

            **The angle test.** The two fingers and the centre make a triangle with two equal sides. Its
            angle at the centre is ${tex(left + right)}°$ less than 180°, so each of the other two angles
            is half of that difference, ${tex((left + right) / 2)}°$. Both normals point at the centre, so
            those are $\theta_0$ and $\theta_1$. The pinch needs $\mu > \tan {tex((left + right) / 2)}° =
            {tex(mu)}$.""",
        slips=[_WHOLE_SLIDE.giving(landed(x, halved=False)), _ONLY_UP.giving(landed(0))],
    )
