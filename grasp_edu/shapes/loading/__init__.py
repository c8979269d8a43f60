"""Reading an object from a file."""

from __future__ import annotations

from pathlib import Path

from ..._validation import as_count, check_choice, explains_options
from ..cloud import Cloud
from ..mesh import MAX_FACES, Mesh
from ..shape import Shape
from .files import checked_file
from .units import METRES

SUFFIXES = (".stl", ".obj", ".ply", ".off", ".3mf", ".glb", ".step", ".stp", ".xyz", ".pcd", ".svg", ".dxf")


@explains_options
def load(
    path: str | Path, units: str | None = None, *, body: int | str | None = None
) -> Mesh | Cloud | Shape:
    """Read an object from a file, and return it in metres.

    Lesson 17 plans grasps on a part of your own.

    Parameters
    ----------
    path : str or Path
        STEP, STL, OBJ, PLY, OFF, 3MF or GLB for a solid, PLY, PCD or XYZ for points, and SVG or DXF
        for a drawing.
    units : str
        What the file's numbers measure: "m", "cm", "mm" or "in", and for an SVG also "pt" or "px".
        Leave it out at first. If the file does not say, the error shows the size that each choice gives.
        Contradicting the file is an error too.
    body : int or str
        Which body is the part, where 0 is the largest, or "all" for the union of a mesh's bodies.
        Leave it out at first. If there is any doubt, the error lists the choices.

    Returns
    -------
    Mesh, Cloud or Shape
        A mesh or a cloud keeps the file's origin and axes.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from grasp_edu.shapes import parts
    >>> with TemporaryDirectory() as folder:
    ...     load(parts.bracket().to_stl(f"{folder}/bracket.stl"), units="mm")
    <Mesh: 20 faces, 100 × 70 × 40 mm>
    """
    if units is not None:
        check_choice(units, "units", METRES)
    if isinstance(body, str):
        check_choice(body, "body", ["all"])
    elif body is not None:
        body = as_count(body, "body", 0, MAX_FACES)
    file = checked_file(path, SUFFIXES)
    # The readers are imported only now, since their libraries are slow to load.
    if file.suffix.lower() in (".svg", ".dxf"):
        from .drawings import read_drawing

        return read_drawing(file, units, body)
    from .objects import read_object

    return read_object(file, units, body)
