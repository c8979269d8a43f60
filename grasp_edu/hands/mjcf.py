"""Cutting an MJCF down to a hand's kinematics, and bounding its size, before MuJoCo sees it.

MuJoCo expands a file while it parses it, and a few characters can ask for gigabytes. So it is given only
the elements that are known to matter here, after the copies that they ask for have been counted.
"""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import GraspError
from .xml_files import Files

MAX_LINKS = 500
MAX_ELEMENTS = 50_000

_SECTIONS = {"compiler", "option", "default", "asset", "worldbody", "equality", "tendon", "actuator"}
# Nothing in these moves a fingertip or limits a joint.
_UNUSED_ELEMENTS = {
    *("geom", "inertial", "camera", "light", "plugin", "lengthrange", "mesh", "material", "pair"),
    *("flex", "flexvert", "flexstrain"),
}
_UNUSED_ATTRIBUTES = {"material", "mesh", "user", "nsample", "interp", "delay", "actdim"}
#: A tendon's path may wrap around a geom. The geom becomes a site, whose name gains this ending.
WRAPPED = " (wrapped)"


class _Size(NamedTuple):
    """What an element expands to. ``copies`` counts each replica and each attachment."""

    links: int
    elements: int
    copies: int


def reduce_mjcf(root: Element, files: Files) -> dict[str, bytes]:
    """Reduce the main file in place. Return the models that it attaches, by the file names now in it."""
    attached: dict[str, bytes] = {}
    _Model(root, [files.main], files, attached)
    return attached


def check_links(count: int, path: Path) -> None:
    if count > MAX_LINKS:
        raise GraspError(
            f"{path.name} has {count:,} links, and the limit is {MAX_LINKS}. Keep only the hand."
        )


class _Model:
    """One reduced MJCF. ``chain`` holds the files that attach it, and lastly its own."""

    def __init__(self, root: Element, chain: list[Path], files: Files, attached: dict[str, bytes]) -> None:
        self.root, self.path, self._files = root, chain[-1], files
        self._sizes: dict[Element, _Size] = {}
        self._expand_includes(root, self.path.parent, [self.path])
        self._drop_unused()

        self._models: dict[str, _Model] = {}
        for asset in root.findall("asset/model"):
            path = self._find(asset, self.path.parent, chain)
            child = files.read(path)
            if child.tag != "mujoco":
                raise GraspError(
                    f"{self.path.name} attaches {path.name}, which is not an MJCF. Load it alone."
                )
            name = asset.get("name") or child.get("model", "")
            self._models[name] = _Model(child, [*chain, path], files, attached)
            asset.attrib = {"name": name, "file": f"attached_{len(attached)}.xml"}
            attached[asset.attrib["file"]] = ElementTree.tostring(child)

        self._named: dict[tuple[str, str | None], Element] = {}
        for element in [*root.iter("body"), *root.iter("frame")]:
            key = (element.tag, element.get("name"))
            # A repeated name is ambiguous, so assume the largest size: that of the whole model.
            self._named[key] = root if key in self._named else element
        # Actuators, tendons and equalities are copied along with whatever they refer to.
        sections = ("actuator", "tendon", "equality")
        self.referring = sum(len(root.findall(f"{section}//*")) for section in sections)
        self.referring += sum(model.referring for model in self._models.values())
        self._check_size()

    def _find(self, element: Element, own_folder: Path, forbidden: list[Path]) -> Path:
        name = element.get("file", "").replace("\\", "/")
        path = self.path.parent / name if (self.path.parent / name).is_file() else own_folder / name
        if not path.is_file():
            raise GraspError(
                f"{self.path.name} needs {name!r}, which is not in {self.path.parent}. Copy that file too."
            )
        if any(path.samefile(other) for other in forbidden):
            raise GraspError(
                f"{self.path.name} includes {name!r} twice, or the files include each other. Include it once."
            )
        return path

    def _expand_includes(self, root: Element, own_folder: Path, already_read: list[Path]) -> None:
        """Put each included file's content in its place."""
        for parent in list(root.iter()):
            for include in parent.findall("include"):
                path = self._find(include, own_folder, forbidden=already_read)
                already_read.append(path)
                included = self._files.read(path)
                self._expand_includes(included, path.parent, already_read)
                place = list(parent).index(include)
                parent[place : place + 1] = list(included)

    def _drop_unused(self) -> None:
        root = self.root
        for tag in ("flexcomp", "composite"):
            if root.find(f".//{tag}") is not None:
                raise GraspError(
                    f"{self.path.name} has a <{tag}>, which makes a soft body out of many small links. "
                    f"A hand here has only rigid links, up to a limit of {MAX_LINKS}. Remove the <{tag}>."
                )
        root[:] = [section for section in root if section.tag in _SECTIONS]
        for assets in root.findall("asset"):
            assets[:] = assets.findall("model")
        for actuator in root.findall("actuator/plugin"):  # its code is unknown, but its forcerange holds
            actuator.tag = "general"
            actuator[:] = []
            actuator.attrib = _without(actuator, {"plugin", "instance"}) | {"gaintype": "user"}
        self._wrap_around_sites()
        for element in root.iter():
            element[:] = [child for child in element if child.tag not in _UNUSED_ELEMENTS]
            element.attrib = _without(element, _UNUSED_ATTRIBUTES)
            if element.tag == "site" and element.get("type") == "mesh":
                del element.attrib["type"]

    def _wrap_around_sites(self) -> None:
        """Only the links that a spatial tendon touches are needed, and a site marks those as well."""
        wrapped = set()
        for wrap in self.root.findall("tendon/spatial/geom"):
            name = wrap.get("geom", "")
            wrapped.add(name)
            wrap.tag, wrap.attrib = "site", {"site": name + WRAPPED}
        for geom in self.root.findall("worldbody//geom[@name]"):
            if geom.attrib["name"] in wrapped:
                geom.tag, geom.attrib = "site", {"name": geom.attrib["name"] + WRAPPED}

    def _check_size(self) -> None:
        size = self.size_of(self.root)
        check_links(size.links, self.path)
        elements = size.elements + size.copies * self.referring
        if elements > MAX_ELEMENTS:
            raise GraspError(
                f"With its copies, {self.path.name} has up to {elements:,} elements, and the limit is "
                f"{MAX_ELEMENTS:,}. Keep only the hand."
            )

    def size_of(self, element: Element) -> _Size:
        if element not in self._sizes:
            self._sizes[element] = self._measure(element)
        return self._sizes[element]

    def _measure(self, element: Element) -> _Size:
        parts = [self._attached_by(element)] if element.tag == "attach" else map(self.size_of, element)
        links = 1 if element.tag == "body" else 0
        elements = 1
        copies = 1 if element.tag == "attach" else 0
        for part in parts:
            links += part.links
            elements += part.elements
            copies += part.copies
        if element.tag != "replicate":
            return _Size(links, elements, copies)
        count = element.get("count", "").strip()
        if not count.isdecimal() or len(count) > 18:
            raise GraspError(f"A <replicate> in {self.path.name} needs a count from 1 to {MAX_LINKS}.")
        # Even a replica with no link takes time, so it counts as one.
        size = _Size(int(count) * max(links, 1), int(count) * elements, int(count) * (copies + 1))
        check_links(size.links, self.path)
        return size

    def _attached_by(self, attach: Element) -> _Size:
        model = self._models.get(attach.get("model", ""), self)
        tag = "frame" if "frame" in attach.attrib else "body"
        part = model._named.get((tag, attach.get(tag, "")), model.root)
        if attach in part.iter("attach"):
            raise GraspError(
                f"An <attach> in {self.path.name} names nothing that can be attached there. Name a <model> "
                "from the assets, or a body that is written in this file and does not hold the <attach>."
            )
        return model.size_of(part)


def _without(element: Element, names: set[str]) -> dict[str, str]:
    return {name: value for name, value in element.items() if name not in names}
