"""Noticing that the temporary folder is full, which would otherwise look like a fault of a notebook."""

import contextlib
import errno
import tempfile
from collections.abc import Iterator

from ...errors import GraspError

_LEAST_BYTES = 2_000_000


class TemporaryFolderFull(GraspError):
    """It is no fault of the master or of a submission, so no mark may be recorded."""

    def __init__(self) -> None:
        super().__init__(
            f"The temporary folder {tempfile.gettempdir()} is full, and notebooks are run there. Free some "
            "space in it, or set the environment variable TMPDIR to a folder on another disk. "
            "Then run this command again."
        )


@contextlib.contextmanager
def using_temporary_folder() -> Iterator[None]:
    """Raise TemporaryFolderFull if the folder fills up in this block, or is full when the block ends.

    Another process or a library may have met the full disk, and then reported something else.
    """
    try:
        try:
            yield
        except Exception:
            _try_writing()
            raise
        _try_writing()
    except OSError as error:
        if is_disk_full(error):
            raise TemporaryFolderFull from None
        raise


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _try_writing() -> None:
    """A count of the free bytes would miss a user's quota."""
    with tempfile.TemporaryFile() as file:
        file.write(bytes(_LEAST_BYTES))
