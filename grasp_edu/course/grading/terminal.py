"""Talking to the teacher."""

import sys

from ...errors import GraspError


def say(text: str) -> None:
    """Students choose their files' names, and a control character could rewrite the teacher's terminal."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    print(printable, flush=True)


def allow_no_sandbox(reason: str, policy: str) -> None:
    """Raise unless the teacher agrees to grade with no sandbox. ``policy`` is the value of --sandbox."""
    if policy == "require":
        raise GraspError(f"No sandbox, so nothing was run: {reason}")
    say(f"No sandbox: {reason}")
    say(
        "Without it, students' code runs with your rights. It can reach the network, the masters, "
        "the gradebook and other students' work."
    )
    if policy != "optional" and not _teacher_agrees():
        raise GraspError(
            "Nothing was run. Set up the sandbox, or accept the risk by adding --sandbox optional."
        )


def _teacher_agrees() -> bool:
    """With no terminal there is nobody to ask, so the answer is no."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Run it anyway? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
