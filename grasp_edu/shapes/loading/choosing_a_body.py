"""Choosing the part among the things that a file's triangles make."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..._validation import Bools, Indices
from ...errors import GraspError
from ..shells import Skin
from ..triangles import areas_of
from .units import size_text

# A body is a speck of a scan if it has less than this share of the largest body's area.
_SPECK = 0.005
# Specks are left out only if, all together, they have less than this share of that area.
_ALL_SPECKS = 0.1
# A file with more open pieces than this may be nothing but loose triangles.
_MOST_SCRAPS = 100
# An opening counts as more than a gap in a scan if it has this share of the surface. The limit is lower for
# an opening with a flat rim, which was probably made on purpose.
_FLAT_OPENING = 0.002
_RAGGED_OPENING = 0.02
#: A `SeveralBodiesError` offers no more bodies than this.
MOST_LISTED = 8


class SeveralBodiesError(GraspError):
    """It is not certain what in the file is the part, and the call did not say.

    Attributes
    ----------
    choices : dict
        A description for each value that ``body`` could be given.
    unlisted : int
        How many smaller bodies there are besides. Their numbers follow those in ``choices``.
    """

    def __init__(self, message: str, choices: dict[int | str, str], unlisted: int = 0) -> None:
        lines = [message, *(f"body={body!r} gives {what}" for body, what in choices.items())]
        if unlisted:
            lines.append(f"Smaller ones have the numbers from {MOST_LISTED} to {MOST_LISTED + unlisted - 1}.")
        super().__init__("\n    ".join(lines))
        self.message, self.choices, self.unlisted = message, choices, unlisted

    def __reduce__(self) -> tuple[type, tuple[str, dict[int | str, str], int]]:
        return type(self), (self.message, self.choices, self.unlisted)


def chosen_bodies(path: Path, skin: Skin, body: int | str | None, metres: float | None) -> Bools:
    """Which bodies make up the part. ``metres`` is the file's unit, if that is known."""
    areas = np.bincount(skin.bodies, areas_of(skin.vertices[skin.faces]))
    shares = areas / areas.max()
    order = np.argsort(-shares.round(4), kind="stable")  # copies of one body stay in the file's order
    is_speck = shares < _SPECK
    pieces = order[~is_speck[order]] if shares[is_speck].sum() < _ALL_SPECKS else order
    count = int(skin.solid[pieces].sum())
    # Among very many scraps, a few close up by chance.
    is_rubble = len(pieces) - count > _MOST_SCRAPS and areas[skin.solid].sum() < 0.1 * areas.sum()
    if not count or is_rubble:
        raise _no_solid(path, len(pieces), len(skin.faces))

    solids, numbers = order[skin.solid[order]], np.arange(len(areas))
    # An open shell such as a teapot's lid belongs to the whole. A floor is flat, or larger than the part.
    of_solids = areas / areas[skin.solid].sum()
    everything = skin.solid | (skin.has_volume & (of_solids > _SPECK) & (of_solids < 1))
    if body == "all":
        return everything
    if isinstance(body, int) and body < len(solids):
        return numbers == solids[body]
    if len(pieces) > 1 or body is not None:
        held = f"{count:,} separate bodies" if count > 1 else "one body"
        if len(pieces) > count:
            held += ", and something open, such as a lid, a floor or loose triangles"
        question = f"{path.name} holds {held}. Say which is the part:"
    elif skin.flat_opening[pieces[0]] > _FLAT_OPENING:
        question = (
            f"{path.name} is a surface with an opening and no wall thickness. If the part is hollow, as "
            "a cup is, give it a thickness, as Blender's Solidify does. If the part is full, and only a "
            "face is missing, say so:"
        )
    else:
        return numbers == pieces[0]
    choices = _choices(skin, solids[:count], everything, metres)
    raise SeveralBodiesError(question, choices, unlisted=max(count - MOST_LISTED, 0))


def notices(skin: Skin, chosen: Bools, body: int | str | None) -> Iterator[str]:
    """Warnings about anything in the chosen bodies that may surprise the user."""
    if body is None and (specks := int((skin.solid & ~chosen).sum())):
        left_out = f"{specks:,} tiny bodies are" if specks > 1 else "a tiny body is"
        yield f"{left_out} left out. If that is no speck of a scan, load with body='all'."
    if body == "all" and (sheets := int((~chosen).sum())):
        left_out = f"{sheets:,} open sheets are" if sheets > 1 else "an open sheet is"
        yield f"{left_out} left out. If that belongs to the part, give it a thickness."
    if _is_open(skin)[chosen].any():
        yield (
            "the surface has a wide opening, and the part is taken to be full up to it. "
            "If the part is hollow, give its wall a thickness."
        )
    if skin.doubtful[chosen[skin.bodies]].any():
        yield (
            "a shell inside the part is taken to be a cavity, although its faces are wound like those of a "
            "solid. If it is a solid, load with body='all'."
        )


def _is_open(skin: Skin) -> Bools:
    return (skin.flat_opening > _FLAT_OPENING) | (skin.opening > _RAGGED_OPENING)


def _choices(skin: Skin, solids: Indices, everything: Bools, metres: float | None) -> dict[int | str, str]:
    def size(faces: Bools) -> str:
        return size_text(np.ptp(skin.vertices[skin.faces[faces].ravel()], axis=0), metres)

    choices: dict[int | str, str] = {}
    for number, solid in enumerate(solids[:MOST_LISTED]):
        remark = ", filled up to its opening" if _is_open(skin)[solid] else ""
        choices[number] = size(skin.bodies == solid) + remark
    if everything.sum() > 1:
        choices["all"] = f"{size(everything[skin.bodies])}: the union of the bodies, as one rigid object"
    return choices


def _no_solid(path: Path, pieces: int, faces: int) -> GraspError:
    if pieces == 1:
        return GraspError(
            f"{path.name} is an open sheet, with no inside. Close it or give it a thickness, as Blender's "
            "Solidify does. If the file was cut short, download it again."
        )
    what = f"{faces:,} loose triangles" if pieces > faces / 2 else f"{pieces:,} open sheets"
    return GraspError(
        f"{path.name} holds {what}, which do not join into a solid. Export the part as a solid "
        "body, or join its surfaces first, as Blender's Merge by Distance does."
    )
