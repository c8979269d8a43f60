"""The teacher's secret, and the problems that it draws for a class's personal sheets.

The class is not known when a sheet is handed out. So the secret draws many versions of each problem,
students get the statements of all of them, and a student's id chooses one version of each problem.
"""

import functools
import hashlib
import hmac
import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .._validation import check_choice
from ..errors import GraspError
from .dice import Dice
from .drills import RECORDED_DRILLS
from .problem import Problem
from .recording import Statement, write_recording
from .registry import generators

#: This file is in the teacher's copy of the course.
SECRET_FILE = Path("sheet-secret", "secret.json")
#: This file is put only in the working folder of the process that judges a sheet.
KEY_FILE = "sheet-key.json"
#: This file is beside the students' notebook.
STATEMENTS_FILE = "statements.dat"
#: How many versions of each problem are drawn. Two students get the same one with probability 1 / VERSIONS.
VERSIONS = 500


@dataclass(frozen=True)
class SheetKey:
    """The part of the secret that draws one assignment's problems."""

    seed: str = field(repr=False)
    versions: int

    @property
    def stamp(self) -> str:
        """Names these problems in the students' notebook. The seed cannot be found from it."""
        return hashlib.sha256(f"stamp {self.versions} {self.seed}".encode()).hexdigest()[:12]

    def problem(self, kind: str, student_id: str) -> Problem:
        return self._version(kind, version_for(student_id, kind, self.stamp, self.versions))

    def statements(self, kinds: Sequence[str]) -> bytes:
        """The content of the students' file."""
        for kind in kinds:
            check_choice(kind, "generator", generators())
        members = {}
        for kind in kinds:
            reread = generators()[kind].reread
            problems = (self._version(kind, version) for version in range(self.versions))
            members[f"{self.stamp}/{kind}"] = [Statement.of(each, reread).as_json() for each in problems]
        return write_recording(members)

    def as_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    def _version(self, kind: str, version: int) -> Problem:
        """Draw one version. A problem that is also a drill is skipped, because a drill shows its answer."""
        for attempt in range(1000):
            problem = generators()[kind].problem("sheet", f"{self.seed}/{version}/{attempt}")
            if problem.statement not in _drill_statements(kind):
                return problem
        raise GraspError(
            f"{kind} has too few different problems for a sheet. Widen the ranges that it draws."
        )


@dataclass
class Secret:
    """One secret serves the whole term, so a backup from the first week covers every later sheet."""

    seed: str = field(repr=False)
    versions: int
    #: Each sheet that has been handed out, and whether its numbers came from this secret.
    handed_out: dict[str, bool]

    @classmethod
    def new(cls) -> "Secret":
        return cls(seed=secrets.token_hex(32), versions=VERSIONS, handed_out={})

    @classmethod
    def read(cls, checkout: Path) -> "Secret | None":
        path = checkout / SECRET_FILE
        try:
            fields = json.loads(path.read_bytes())
            secret = cls(fields["seed"], int(fields["versions"]), dict(fields["handed_out"]))
            if len(bytes.fromhex(secret.seed)) != 32 or secret.versions < 1:
                raise ValueError
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError):
            raise GraspError(
                f"{path} is damaged. It holds the secret from which the personal sheets are drawn. "
                "Restore it from your backup."
            ) from None
        return secret

    def key_of(self, assignment: str) -> SheetKey:
        seed = hmac.new(self.seed.encode(), assignment.encode(), "sha256").hexdigest()
        return SheetKey(seed, self.versions)

    def as_json(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode()


def version_for(student_id: str, kind: str, stamp: str, versions: int) -> int:
    """Each problem is chosen separately, so two students who share one do not share the others."""
    return Dice("the version of a problem", stamp, kind, student_id).choice(range(versions))


@functools.cache
def _drill_statements(kind: str) -> frozenset[str]:
    numbers = range(1, RECORDED_DRILLS + 1)
    return frozenset(generators()[kind].problem("drill", str(number)).statement for number in numbers)
