"""Reading a URDF or an MJCF as XML, and cutting it down to its links and joints."""

import difflib
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import GraspError
from .mjcf import check_links, reduce_mjcf
from .xml_files import Files


class Mimic(NamedTuple):
    """A joint whose value is ``multiplier`` times its leader's, plus ``offset``."""

    leader: str
    multiplier: float
    offset: float


class Description(NamedTuple):
    """XML for MuJoCo, and what MuJoCo does not keep of a URDF: the joints' order, and their mimicry."""

    xml: str
    attached: dict[str, bytes]  # the MJCF models that the XML attaches, by file name
    order: list[str]
    mimics: dict[str, Mimic]


def read_description(path: Path) -> Description:
    files = Files(path)
    root = files.read(path)
    if root.tag not in ("robot", "mujoco"):
        raise GraspError(
            f"{path.name} starts with <{root.tag}>, but a URDF starts with <robot> and an MJCF with "
            "<mujoco>. Export the hand in one of those formats."
        )
    try:
        if root.tag == "robot":
            return _from_urdf(root, path)
        attached = reduce_mjcf(root, files)
        return Description(ElementTree.tostring(root, encoding="unicode"), attached, order=[], mimics={})
    except RecursionError:
        raise GraspError(f"{path.name} nests its elements too deeply to read. Keep only the hand.") from None


def _from_urdf(robot: Element, path: Path) -> Description:
    """Meshes may be absent and inertias wrong, and neither moves a fingertip, so both are dropped."""
    links, joints = robot.findall("link"), robot.findall("joint")
    check_links(len(links), path)
    robot[:] = links + joints
    for link in links:
        link[:] = []
    mimics = {}
    for joint in joints:
        name, mimic = joint.get("name", ""), joint.find("mimic")
        if mimic is not None and joint.get("type") != "fixed":
            try:
                numbers = float(mimic.get("multiplier", 1)), float(mimic.get("offset", 0))
            except ValueError:
                raise GraspError(
                    f"In {path.name}, the <mimic> of joint {name!r} needs numbers for multiplier and offset."
                ) from None
            mimics[name] = Mimic(mimic.get("joint", ""), *numbers)
        joint[:] = [part for part in joint if part.tag in ("parent", "child", "origin", "axis", "limit")]
        _check_placement(joint, [link.get("name", "") for link in links], path)
        for limit in joint.findall("limit"):
            if joint.get("type") == "continuous":
                limit.attrib = {"effort": limit.get("effort", "0")}
            elif "lower" in limit.attrib or "upper" in limit.attrib:
                limit.attrib = {"lower": "0", "upper": "0"} | limit.attrib  # the defaults of the URDF format
                _check_range(limit, name, path)
    order = [joint.get("name", "") for joint in joints]
    xml = ElementTree.tostring(robot, encoding="unicode")
    return Description(xml, attached={}, order=order, mimics=mimics)


def _check_placement(joint: Element, links: list[str], path: Path) -> None:
    """MuJoCo refuses these mistakes too, but does not say which joint has them."""
    place = f"{path.name} does not describe a hand: joint {joint.get('name', '')!r}"
    for part in joint:
        link = part.get("link")
        if part.tag in ("parent", "child") and link is not None and link not in links:
            close = difflib.get_close_matches(link, links, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f'Add <link name="{link}"/>.'
            raise GraspError(f"{place} has the {part.tag} {link!r}, but no link has that name. {advice}")
        for name in ("xyz", "rpy"):
            if "," in (numbers := part.get(name, "")):
                raise GraspError(
                    f'{place} has {name}="{numbers}". Write three numbers with decimal points, '
                    "and separate them with spaces."
                )


def _check_range(limit: Element, joint: str, path: Path) -> None:
    """MuJoCo would let a joint with an empty range turn freely. Exporters write 0 to 0 for "not set"."""
    try:
        lower, upper = float(limit.attrib["lower"]), float(limit.attrib["upper"])
    except ValueError:
        raise GraspError(f"In {path.name}, joint {joint!r} needs numbers for lower and upper.") from None
    if not (lower < upper or lower == upper == 0):
        raise GraspError(
            f"In {path.name}, joint {joint!r} runs from {lower:g} to {upper:g}. "
            "Put lower below upper, or make the joint fixed."
        )
