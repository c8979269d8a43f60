"""Writing MJCF, the XML in which MuJoCo takes a model."""

from typing import Any

import numpy as np

#: The longest time step, in seconds.
LONGEST_STEP = 0.001


def tag(kind: str, /, *children: str, **attributes: Any) -> str:
    """One XML element. An attribute is a word, a number or an array."""
    opening = " ".join([kind, *(f'{name}="{_text(value)}"' for name, value in attributes.items())])
    if not children:
        return f"<{opening}/>"
    inside = "\n".join(children).replace("\n", "\n  ")
    return f"<{opening}>\n  {inside}\n</{kind}>"


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return " ".join(f"{x:z.12g}" for x in np.ravel(value).tolist())


def contact_dimension(mu: float, torsion: float = 0.0) -> int:
    """MuJoCo's ``condim``: 4 for a soft finger, 3 for a hard one, and 1 for a frictionless one."""
    if torsion:
        return 4
    return 3 if mu else 1


def in_space(vectors: Any) -> Any:
    """Give planar vectors a z of 0."""
    vectors = np.asarray(vectors, dtype=float)
    missing = np.zeros((*vectors.shape[:-1], 3 - vectors.shape[-1]))
    return np.concatenate([vectors, missing], axis=-1)


def settings(step: float, tuned: bool = True) -> list[str]:
    """The engine's options. Lesson 16 shows what goes wrong with MuJoCo's own, which ``tuned`` replaces."""
    if not tuned:
        return [tag("option", gravity=(0, 0, 0))]
    response = (4 * step, 1)  # a contact's time constant, and its damping ratio
    hardness = (0.99, 0.999, 0.0001)  # its impedance rises from the first to the second over this depth
    return [
        tag(
            "option",
            # Otherwise dampers act after the contacts are solved, and a light fingertip chatters.
            tag("flag", eulerdamp="disable"),
            gravity=(0, 0, 0),
            timestep=step,
            cone="elliptic",  # round friction cones, not pyramids
            impratio=100,  # friction is stiffer than the push, or a contact on its cone's edge would creep
            noslip_iterations=10,  # a second pass, which stops a stuck contact from creeping
            ccd_tolerance=1e-10,  # small fingers need exact normals
        ),
        tag(
            "default",
            tag("geom", solref=response, solimp=hardness),
            tag("joint", solreflimit=response, solimplimit=hardness),
        ),
    ]
