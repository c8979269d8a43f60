"""Keeping the secret of the personal sheets, and the statements drawn from it, in the teacher's folder."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import GraspError
from ..problems.printable import SECRET_FILE, Secret, SheetKey
from .files import PACKAGE, write_whole, writing_whole


def save_secret(checkout: Path, secret: Secret) -> None:
    """Write the secret, in a folder that only its owner can read and that git ignores in any repository."""
    path = checkout / SECRET_FILE
    path.parent.mkdir(0o700, exist_ok=True)
    write_whole(path.with_name(".gitignore"), b"*\n")
    with writing_whole(path) as partial, partial.open("wb") as file:
        partial.chmod(0o600)
        file.write(secret.as_json())
        file.flush()
        os.fsync(file.fileno())  # it must be on the disk before any student sees its problems


def key_for_stamp(checkout: Path, assignment: str, stamp: str, where: str, otherwise: str = "") -> SheetKey:
    """Return the key that drew the sheets with this stamp, which were found ``where``."""
    secret, path = Secret.read(checkout), checkout / SECRET_FILE
    if secret and (key := secret.key_of(assignment)).stamp == stamp:
        return key
    fault = "holds a different secret" if secret else "is missing"
    raise GraspError(
        f"The numbers of {assignment} in {where} were drawn from a secret, but {path} {fault}. "
        "Copy that file from the folder in which you ran `grasp-edu release`, or from your backup, "
        f"and run this again. {otherwise}".strip()
    )


def statements_of(checkout: Path, key: SheetKey, kinds: Sequence[str], *, keep: bool = True) -> bytes:
    """Return the students' file. Drawing it takes seconds, so a copy is kept until the library changes."""
    digest = hashlib.sha256(" ".join(kinds).encode())
    for path in sorted([*PACKAGE.glob("problems/**/*.py"), *PACKAGE.glob("plots/*.py")]):
        digest.update(path.read_bytes())
    kept = checkout / SECRET_FILE.with_name("statements") / f"{key.stamp}-{digest.hexdigest()[:16]}.dat"
    if kept.is_file():
        return kept.read_bytes()
    content = key.statements(kinds)
    if keep:
        for outdated in kept.parent.glob(f"{key.stamp}-*.dat"):
            outdated.unlink()
        write_whole(kept, content)
    return content
