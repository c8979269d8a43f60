"""Which points of a loaded hand are its fingertips."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .._validation import as_vector, brief
from ..errors import GraspError
from .mjcf import WRAPPED
from .spatial import Tip, joints_moving, place_of

#: In metres. A point nearer than this to a joint's axis lies on the joint.
_LEAST_ARM = 1e-4
_INSTRUMENT = re.compile(r"(?<![a-z])(imu|cam|camera|optical|marker)(?![a-z])", re.IGNORECASE)


def find_tips(mujoco: Any, model: Any, wanted: Any) -> list[Tip]:
    links = [Tip(model.body(i).name or f"link {i}", i, np.zeros(3)) for i in range(1, model.nbody)]
    sites = {i: Tip(model.site(i).name, model.site_bodyid[i], model.site_pos[i]) for i in range(model.nsite)}
    sites = {index: site for index, site in sites.items() if site.name and WRAPPED not in site.name}
    if wanted is None:
        return _default_tips(mujoco, model, links, sites)

    names = [wanted] if isinstance(wanted, str) else wanted
    known = {tip.name: tip for tip in [*links, *sites.values()]}
    ends = [link.name for link in links if link.body not in model.body_parentid]
    if not isinstance(names, Sequence | Mapping | np.ndarray) or not len(names):
        raise GraspError(f"tips must list some links by name, as in [{ends[-1]!r}], not {brief(names)}.")
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise GraspError(
                f"This hand has no link {brief(name)}. Its chains of links end in: {', '.join(ends)}. These "
                f"links can be tips: {', '.join(known)}."
            )
    if not isinstance(names, Mapping):
        return [known[name] for name in names]

    turns = {site.name: model.site_quat[index] for index, site in sites.items()}
    tips = []
    for name, place in names.items():
        offset = as_vector(place, f"tips[{name!r}]", 3, "the fingertip's x, y and z in that link's axes")
        # A site's axes may be turned from those of its link.
        quaternion = turns.get(name, np.array([1.0, 0, 0, 0]))
        turned = np.empty(3)
        mujoco.mju_rotVecQuat(turned, offset, quaternion)
        tips.append(known[name]._replace(offset=known[name].offset + turned))
    return tips


def _default_tips(mujoco: Any, model: Any, links: list[Tip], sites: dict[int, Tip]) -> list[Tip]:
    """One tip for each finger. A finger ends at a joint that carries no other joint."""
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    chains = [joints_moving(model, body) for body in range(model.nbody)]
    carrying = {joint for chain in chains for joint in chain[:-1]}
    on_tendons = model.wrap_objid[model.wrap_type == mujoco.mjtWrap.mjWRAP_SITE]
    frames = [link for link in links if link.body not in model.body_parentid or _is_named_tip(link)]
    frames += [site for index, site in sites.items() if index not in on_tendons]

    tips, unmarked, doubts = [], [], []
    for joint in sorted(set(range(model.njnt)) - carrying):
        beyond = [frame for frame in frames if chains[frame.body][-1:] == [joint]]
        arms = {frame.name: _arm(mujoco, model, data, joint, frame) for frame in beyond}
        choices = [
            frame for frame in beyond if arms[frame.name] > _LEAST_ARM and not _INSTRUMENT.search(frame.name)
        ]
        named = [frame for frame in choices if _is_named_tip(frame)]
        last_link = links[model.jnt_bodyid[joint] - 1].name  # `links` leaves out body 0, the world
        if named or len(choices) == 1:
            tips.append(max(named or choices, key=lambda frame: arms[frame.name]))
            continue
        unmarked.append(last_link)
        if choices:
            doubts.append(
                f" On {last_link!r} it could be any of {', '.join(frame.name for frame in choices)}."
            )
    if unmarked:
        example = [f"{tip.name!r}: (0, 0, 0)" for tip in tips] + [f"{name!r}: (x, y, z)" for name in unmarked]
        raise GraspError(
            f"This file does not mark where the fingertip is on {', '.join(map(repr, unmarked))}. "
            "The origin of such a link is usually on its joint, where no force would load that joint."
            f"{''.join(doubts)} Give each fingertip in its link's own axes, in metres: "
            f"hands.load(path, tips={{{', '.join(example)}}}). Leave out any link that is not a finger."
        )
    return tips


def _is_named_tip(frame: Tip) -> bool:
    return "tip" in frame.name.lower()


def _arm(mujoco: Any, model: Any, data: Any, joint: int, frame: Tip) -> float:
    """The distance to a frame from a hinge's axis, or from a slide's origin."""
    from_joint = place_of(data, frame) - data.xanchor[joint]
    if model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_HINGE:
        from_joint = np.cross(from_joint, data.xaxis[joint])
    return float(np.linalg.norm(from_joint))
