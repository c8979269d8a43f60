"""Reading a hand's XML files, within a limit on their number and size."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import GraspError

MAX_BYTES = 5_000_000
MAX_FILES = 100


class Files:
    """The main file, and every file that it includes or attaches. They share one limit."""

    def __init__(self, main: Path) -> None:
        self.main = main
        self._count = self._bytes = 0

    def read(self, path: Path) -> Element:
        root = _parse(path)
        self._count += 1
        self._bytes += path.stat().st_size
        if self._count > MAX_FILES or self._bytes > MAX_BYTES:
            raise GraspError(
                f"With the files that it uses, {self.main.name} is over the limit of {MAX_FILES} files or "
                f"{MAX_BYTES // 1_000_000} MB. Load the hand's own file, and not a whole scene."
            )
        return root


def _parse(path: Path) -> Element:
    if not path.is_file():
        raise GraspError(f"There is no file {path}. Name the hand's .urdf or .xml file, from {Path.cwd()}.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraspError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise GraspError(
            f"{path.name} is over the limit of {MAX_BYTES // 1_000_000} MB. "
            "Name the hand's .urdf or .xml file, and not a mesh or an archive."
        )
    try:
        # Blank lines above the XML declaration are not valid XML, but other robot software accepts them.
        stripped = content.lstrip()
        root = ElementTree.fromstring(stripped if stripped.startswith(b"<?") else content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        if b"<xacro:" in content:
            raise _needs_xacro(path) from None
        raise GraspError(
            f"{path.name} is not well-formed XML ({error}). Fix it there, or download it again "
            "as a raw file, and save it as UTF-8."
        ) from None
    for element in root.iter():
        values = "".join(value for key, value in element.items() if key != "filename")
        if "xacro" in element.tag or "${" in values or "$(arg" in values:
            raise _needs_xacro(path)
        element.tag = element.tag.rpartition("}")[2]  # without its namespace
    return root


def _needs_xacro(path: Path) -> GraspError:
    return GraspError(
        f"{path.name} is a xacro template, which still has macros to expand. "
        f'Make a URDF from it with ROS\'s xacro tool, and load that: xacro "{path.name}" -o hand.urdf'
    )
