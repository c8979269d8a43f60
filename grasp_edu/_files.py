"""Writing a result to a file that the user names."""

from pathlib import Path
from typing import Any

from ._validation import brief
from .errors import GraspError


def write_new(path: Any, content: str | bytes) -> Path:
    """Write text or bytes, but never over a file that holds something else."""
    if not isinstance(path, str | Path):
        raise GraspError(f"path must be a file's name, in quotes, but it is {brief(path)}.")
    file = Path(path).expanduser()
    data = content.encode() if isinstance(content, str) else content
    try:
        if file.exists() and file.read_bytes() != data:
            raise GraspError(f"{file} exists already, and differs. Delete it, or choose another name.")
        file.write_bytes(data)
    except OSError as error:
        raise GraspError(f"{file} could not be written: {error.strerror}. Choose another path.") from None
    return file
