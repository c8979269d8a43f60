"""Pasting commands into real shells, with a stand-in program that records the arguments it gets."""

import shutil
import subprocess

import pytest

# bash and zsh are interactive, since that changes what # and ! mean.
SHELLS = {
    "bash": ["--norc", "--noediting", "-i"],
    "zsh": ["-f", "+Z", "-i"],
    "pwsh": ["-NoProfile", "-NonInteractive", "-File", "paste.ps1"],
}
_RECORDER = """#!/bin/sh
printf '%s\\0' "$@" > "$HOME/arguments/$LINE"
"""
_PASTE_IN_POWERSHELL = """foreach ($line in Get-Content -Encoding utf8 lines.txt) {
    try { Invoke-Expression $line } catch { }
}
"""


def put_recorder(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_RECORDER)
    path.chmod(0o755)
    return path


def paste(shell, commands, folder):
    """For each command, the arguments that a recorder got, or None. Only folder/bin is on the PATH."""
    program = shutil.which(shell) or pytest.skip(f"{shell} is not on the PATH.")
    (folder / "arguments").mkdir()
    numbering = "$env:LINE = {}" if shell == "pwsh" else "export LINE={}"
    text = "".join(f"{numbering.format(number)}\n{command}\n" for number, command in enumerate(commands))
    (folder / "lines.txt").write_text(text, encoding="utf-8")
    (folder / "paste.ps1").write_text(_PASTE_IN_POWERSHELL)
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin/dirname").symlink_to(shutil.which("dirname"))  # conda's pwsh is a script that needs it
    variables = {
        "PATH": str(folder / "bin"),
        "HOME": str(folder),
        "LC_ALL": "C.UTF-8",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }
    subprocess.run(
        [program, *SHELLS[shell]],
        input=text.encode(),
        cwd=folder,
        env=variables,
        capture_output=True,
        start_new_session=True,  # an interactive shell would take over the terminal of the tests
    )
    records = (folder / "arguments" / str(number) for number in range(len(commands)))
    return [path.read_text(encoding="utf-8").split("\0")[:-1] if path.exists() else None for path in records]
