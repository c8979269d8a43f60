"""What a reader finds in a file, in the file's own numbers."""

from dataclasses import dataclass

from ..._validation import Floats, Indices


@dataclass(frozen=True)
class Triangles:
    vertices: Floats
    faces: Indices
    #: The metres in one of the file's units, if it says.
    stated: float | None = None
    #: Whether a shell inside another is a cavity only if its faces look inward. Otherwise, it always is.
    winding_is_reliable: bool = False


@dataclass(frozen=True)
class Points:
    points: Floats
    #: They point out of the object, as every scanner writes them.
    outward: Floats | None = None
    #: The position of the camera that saw them, if the file says.
    viewpoint: Floats | None = None
