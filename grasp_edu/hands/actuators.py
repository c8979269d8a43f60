"""The torque that each joint can supply at rest, from a file's efforts and actuators.

A span is an array (least, greatest) of a force or a torque. It is infinite where the file states no limit.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .._validation import Floats, brief, check_choice
from ..analysis.limits import as_bounds
from ..errors import GraspError
from .spatial import joints_moving, tendon_coefficients

_UNLIMITED = np.array([-np.inf, np.inf])


class _Source(NamedTuple):
    """An actuator, or all the actuators on one tendon."""

    title: str
    span: Floats
    leverage: Floats  # the torque at each of the model's joints, for a unit of its force
    is_constant: bool  # if not, its strength changes with the pose, and `leverage` only marks the joints


def torque_limits(mujoco: Any, model: Any, names: list[str], gears: Floats, given: Any) -> Floats:
    """Each free joint's limit, which holds in both directions. The user's ``given`` limits come first."""
    chosen = _as_given_limits(given, names)
    sources = _sources(mujoco, model)
    _refuse_coupled(sources, names, gears, chosen)
    return np.array(
        [
            chosen[name] if name in chosen else _limit_of(name, model, sources, gears[:, column])
            for column, name in enumerate(names)
        ]
    )


def _as_given_limits(given: Any, names: list[str]) -> dict[str, float]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        return dict(zip(names, as_bounds(given, "torque_limits", len(names), "joints"), strict=True))
    for name in given:
        check_choice(name, "A joint in torque_limits", names)
    limits = as_bounds(list(given.values()), "torque_limits", len(given), "joints that it names")
    return dict(zip(given, limits, strict=True))


def _refuse_coupled(
    sources: list[_Source], names: list[str], gears: Floats, chosen: dict[str, float]
) -> None:
    """Refuse a limit that is not one fixed number for each joint, unless the user replaces it."""
    culprits, needed = [], []
    for source in sources:
        leverage = source.leverage @ (gears if source.is_constant else np.abs(gears))
        joints = [names[column] for column in np.flatnonzero(leverage)]
        is_simple = source.is_constant and len(joints) == 1
        missing = [joint for joint in joints if joint not in chosen]
        if missing and not is_simple and np.isfinite(source.span).any():
            how = "drives several joints with one force" if source.is_constant else "changes with the pose"
            culprits.append(f"{source.title} {how}")
            needed += missing
    if culprits:
        blanks = ", ".join(f"{name!r}: ..." for name in dict.fromkeys(needed))
        raise GraspError(
            f"The strength of this hand cannot be written as one torque limit for each joint: "
            f"{'; '.join(culprits)}. To treat each joint as if it had a motor of its own, give those limits "
            f"in N·m: hands.load(path, torque_limits={{{blanks}}})."
        )


def _limit_of(name: str, model: Any, sources: list[_Source], gears: Floats) -> float:
    """The limit of one free joint. ``gears`` says how far each of the model's joints moves with it."""
    own_spans = np.where(model.jnt_actfrclimited[:, None], model.jnt_actfrcrange, _UNLIMITED)
    by_joint = np.zeros(2)  # the span of all the driven joints together
    driven = False
    undriven_limit = np.inf  # the lowest limit among the joints that have no actuator
    for joint in np.flatnonzero(gears):
        acting = [
            _scaled(source.span, source.leverage[joint]) for source in sources if source.leverage[joint]
        ]
        if acting:
            span = np.clip(sum(acting), *own_spans[joint])
            by_joint = by_joint + _scaled(span, gears[joint])
            driven = True
        else:  # as in a URDF: the joint's own effort bounds what it passes on
            undriven_limit = min(undriven_limit, _both_ways(name, _scaled(own_spans[joint], gears[joint])))
    if not driven:
        return undriven_limit
    # A tendon may pull a joint one way and its follower the other, so its net effect is a bound too.
    by_source = np.zeros(2)
    for source in sources:
        if source.is_constant:
            by_source = by_source + _scaled(source.span, float(source.leverage @ gears))
        elif source.leverage[gears != 0].any():
            by_source = _UNLIMITED
    return min(undriven_limit, _both_ways(name, np.clip(by_joint, *by_source)))


def _both_ways(name: str, span: Floats) -> float:
    """The largest torque that a span allows in both directions."""
    if span.any() and not span[0] < 0 < span[1]:
        raise GraspError(
            f"The file drives joint {name!r} in only one direction, from {span[0]:g} to {span[1]:g}, and a "
            f"torque limit here holds in both. Give its limit: "
            f"hands.load(path, torque_limits={{{name!r}: ...}})."
        )
    return float(min(-span[0], span[1])) + 0.0


def _scaled(span: Floats, factor: float) -> Floats:
    return np.sort(span * factor) if factor else np.zeros(2)


def _sources(mujoco: Any, model: Any) -> list[_Source]:
    kinds = mujoco.mjtTrn
    sources = []
    on_tendons: dict[int, list[tuple[Floats, bool]]] = {}
    for index in range(model.nactuator):
        span = _force_span(mujoco, model, index)
        if not span.any():  # a damper, or an actuator that is switched off
            continue
        kind = kinds(model.actuator_trntype[index])
        target, other = model.actuator_trnid[index]
        gear = model.actuator_gear[model.actuator_outadr[index], 0]
        title = f"actuator {brief(model.actuator(index).name or index)}"
        is_constant = model.actuator_gaintype[index] != mujoco.mjtGain.mjGAIN_MUSCLE
        if kind == kinds.mjTRN_TENDON:
            on_tendons.setdefault(target, []).append((_scaled(span, gear), is_constant))
        elif kind in (kinds.mjTRN_JOINT, kinds.mjTRN_JOINTINPARENT):
            leverage = gear * np.eye(model.njnt)[target]
            sources.append(_Source(title, span, leverage, is_constant))
        else:  # it acts between two sites, or between a site and the world
            bodies = [model.site_bodyid[target], model.site_bodyid[other] if other >= 0 else 0]
            sources.append(_Source(title, span, _joints_between(model, bodies), is_constant=False))
    for tendon, actuators in on_tendons.items():
        sources.append(_tendon_source(mujoco, model, tendon, actuators))
    return sources


def _tendon_source(mujoco: Any, model: Any, tendon: int, actuators: list[tuple[Floats, bool]]) -> _Source:
    spans, are_constant = zip(*actuators, strict=True)
    title = f"tendon {model.tendon(tendon).name!r}"
    span = np.sum(spans, axis=0)
    if model.tendon_actfrclimited[tendon]:
        span = np.clip(span, *model.tendon_actfrcrange[tendon])
    coefficients = tendon_coefficients(mujoco, model, tendon)
    if coefficients is not None:
        is_constant = all(are_constant)
        leverage = coefficients if is_constant else np.abs(coefficients)
        return _Source(title, span, leverage, is_constant)
    path = slice(model.tendon_adr[tendon], model.tendon_adr[tendon] + model.tendon_num[tendon])
    sites = model.wrap_objid[path][model.wrap_type[path] == mujoco.mjtWrap.mjWRAP_SITE]
    bodies = model.site_bodyid[sites].tolist()
    return _Source(title, span, _joints_between(model, bodies), is_constant=False)


def _joints_between(model: Any, bodies: list[int]) -> Floats:
    """1 for each joint that moves some of these bodies but not all of them, and 0 for the others."""
    chains = [set(joints_moving(model, body)) for body in bodies]
    between = set.union(*chains) - set.intersection(*chains)
    return np.isin(np.arange(model.njnt), list(between)).astype(float)


def _force_span(mujoco: Any, model: Any, index: int) -> Floats:
    """The force that one actuator can hold with the hand at rest."""
    group = model.actuator_group[index]
    if 0 <= group <= 30 and model.opt.disableactuator & (1 << int(group)):  # a bit switches off each group
        return np.zeros(2)
    span = _commanded_span(mujoco, model, index)
    return np.clip(span, *model.actuator_forcerange[index]) if model.actuator_forcelimited[index] else span


def _commanded_span(mujoco: Any, model: Any, index: int) -> Floats:
    """The force that the controls can ask for. A position servo can ask for any, by a large enough error."""
    kinds = mujoco.mjtGain
    kind = kinds(model.actuator_gaintype[index])
    gain, bias = model.actuator_gainprm[index], model.actuator_biasprm[index]
    # An actuator may have several controls, or none, so its own index does not find them.
    first = model.actuator_ctrladr[index]
    own = slice(first, first + model.actuator_ctrlnum[index])
    is_clamped = not model.opt.disableflags & int(mujoco.mjtDisableBit.mjDSBL_CLAMPCTRL)
    controls = np.where(
        is_clamped & model.actuator_ctrllimited[own, None], model.actuator_ctrlrange[own], _UNLIMITED
    )

    if kind == kinds.mjGAIN_MUSCLE:
        return np.array([-np.inf, 0.0])  # it only pulls
    if kind in (kinds.mjGAIN_PID, kinds.mjGAIN_DCMOTOR):
        flags = mujoco.mjtCtrlInput
        order = {
            "pos": flags.mjINPUT_POS,
            "vel": flags.mjINPUT_VEL,
            "ff": flags.mjINPUT_FF,
            "voltage": flags.mjINPUT_VOLTAGE,
        }
        present = [name for name, flag in order.items() if model.actuator_ctrlspec[index] & int(flag)]
        inputs = dict.fromkeys(order, np.zeros(2)) | dict(zip(present, controls, strict=True))
        if kind == kinds.mjGAIN_PID:
            return _controller_span(inputs, is_servo=bool(gain[0] or bias[1]), velocity_gain=-bias[2])
        return _dc_motor_span(inputs, gain)

    is_affine = kind == kinds.mjGAIN_FIXED or (kind == kinds.mjGAIN_AFFINE and gain[1] == 0)
    if model.actuator_biastype[index] == mujoco.mjtBias.mjBIAS_NONE:
        bias = np.zeros(2)
    elif model.actuator_biastype[index] != mujoco.mjtBias.mjBIAS_AFFINE:
        return _UNLIMITED
    if not is_affine or bias[1]:
        return _UNLIMITED
    dynamics = mujoco.mjtDyn
    is_unbounded = dynamics(model.actuator_dyntype[index]) in (dynamics.mjDYN_INTEGRATOR, dynamics.mjDYN_USER)
    activation = _UNLIMITED if is_unbounded else controls[0]
    if model.actuator_actlimited[index]:
        activation = np.clip(activation, *model.actuator_actrange[index])
    return _scaled(activation, gain[0]) + bias[0]


def _controller_span(inputs: dict[str, Floats], is_servo: bool, velocity_gain: float) -> Floats:
    return _UNLIMITED if is_servo else _scaled(inputs["vel"], velocity_gain) + inputs["ff"]


def _dc_motor_span(inputs: dict[str, Floats], gain: Floats) -> Floats:
    """A stalled motor's torque is its voltage times its motor constant, divided by its resistance."""
    resistance, constant, _, _, proportional, integral, derivative, most_voltage = gain[:8]
    torque_per_volt = constant / resistance
    controlled = _controller_span(inputs, is_servo=bool(proportional or integral), velocity_gain=derivative)
    if most_voltage > 0:
        controlled = np.clip(controlled, -torque_per_volt * most_voltage, torque_per_volt * most_voltage)
    return controlled + _scaled(inputs["voltage"], torque_per_volt)
