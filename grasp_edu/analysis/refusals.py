"""What `contact_forces` says when it returns no forces."""

import numpy as np

from .._validation import Floats, tuple_text
from .force_results import Runaway
from .grasp import Grasp, wrench_names


def gave_up(g: Grasp, load: Floats) -> str:
    return (
        f"The solver failed for {_the_load(g, load)}: it found neither forces that "
        "balance it nor a proof that none can. This does not show whether the grasp can balance the load. "
        "The load may be exactly at a limit of the friction, of a normal force or of a joint's torque. "
        "If so, change the load or that limit slightly."
    )


def explain(load: Floats, proof: Runaway, only_pyramids: bool) -> str:
    the_load = _the_load(proof.grasp, load)
    pyramids = (
        f"The cause is that the friction cones are approximated by {proof.edges}-edge pyramids. "
        'The round cones can balance this load: pass edges="round", which is the default.'
    )
    if proof.blame != "friction":
        message = f"No forces within the limits can balance {the_load}. {_limits_to_blame(proof)}"
        return f"{message} {pyramids}" if only_pyramids else message
    if only_pyramids:
        return f"No forces inside the friction pyramids can balance {the_load}. {pyramids}"
    return (
        f"No forces inside the friction cones can balance {the_load}, "
        "however hard the contacts push. Check that the normals point into the object. "
        "Then raise mu, move a contact, or add one that pushes against this load."
    )


def _the_load(g: Grasp, load: Floats) -> str:
    return f"the load {wrench_names(g)} = {tuple_text(load)}"


def _limits_to_blame(proof: Runaway) -> str:
    by_fingers, by_joints = (power / proof.power for power in proof.absorbed())
    share = by_fingers.sum() + by_joints.sum()
    caps, _, torque_limits = proof.limits
    culprits = []
    if proof.limits.has_caps:
        culprits.append(f"the limit max_normal on {_named('contact', by_fingers, caps, proof.braking())}")
    if proof.limits.has_torque_limits:
        rates = np.abs(proof.joint_rates)
        culprits.append(f"the torque limit of {_named('joint', by_joints, torque_limits, rates)}")
    percent = f"{100 * share:.3g}" if share < 0.999 else f"{100 * share:.7g}"
    how_much = f"at most {percent}%" if share > 1e-6 else "almost none"
    return (
        f"There is enough friction, but with {' and '.join(culprits)} (counting from 0) the grasp can "
        f"balance {how_much} of the load. "
        "Raise the limit or mu, reduce the load, or move a contact."
    )


def _named(noun: str, absorbed: Floats, bounds: Floats, speeds: Floats) -> str:
    """Name the contacts or the joints whose limits the proof depends on, as in "contacts 0, 2"."""
    absorbs_power = absorbed > max(1e-4 * absorbed.max(), 1e-8)
    # One with a limit of 0 absorbs no power, but it is a cause too if a higher limit would let it.
    has_no_strength = (bounds == 0) & (speeds > 1e-4 * speeds.max())
    binding = absorbs_power | has_no_strength
    numbers = np.flatnonzero(binding if binding.any() else np.isfinite(bounds))
    label = f"{noun}s" if len(numbers) > 1 else noun
    return f"{label} {', '.join(map(str, numbers))}"
