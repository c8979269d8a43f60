"""A command from the manual or from a message means the same in bash, zsh and PowerShell."""

import random
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from markdown_it import MarkdownIt

from grasp_edu.cli import main
from grasp_edu.course import commands, doctor
from grasp_edu.course.commands import command_line
from grasp_edu.course.installing import SCRIPT_VARIABLE
from grasp_edu.course.library import LIBRARY_ZIP
from tests.cases import ROOT
from tests.course.grading.classroom import write_files
from tests.shells import SHELLS, paste, put_recorder

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("grasp_edu/course/handing_out/*.md")]
IN_A_SENTENCE = re.compile(r"(python3?|py|grasp-edu|make|pip|conda|git|nbgrader|sudo|\.venv/bin/\S+) ")
SYNOPSIS = re.compile(r" \[|\w\|\w")
each_shell = pytest.mark.parametrize("shell", SHELLS)


def commands_in_pages(*languages):
    """Each line of the blocks in these languages, with its page. "inline" is a command within a sentence."""
    for page in sorted(PAGES):
        for block in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
            lines = block.content.splitlines() if block.type == "fence" and block.info in languages else []
            if "inline" in languages:
                spans = (span.content for span in block.children or [] if span.type == "code_inline")
                lines += [span for span in spans if IN_A_SENTENCE.match(span) and not SYNOPSIS.search(span)]
            yield from ((page.relative_to(ROOT).as_posix(), line) for line in lines if line.strip())


def is_simple(line):
    """Whether it is one program with its arguments. Windows' own PowerShell has no && or source."""
    program, unquoted = line.split()[0], re.sub(r"\"[^\"$`\\]*\"|'[^']*'", "", line)
    has_syntax = re.search(r"[;&|<>$`\\(){}\[\]*?\"']", unquoted)
    return (
        bool(re.fullmatch(r"[\w./-]+", program))
        and program not in ("source", ".", "export")
        and not has_syntax
    )


def misread(shell, lines, folder):
    """The lines that the shell does not split into the words that a reader sees. No real program is run."""
    put_recorder(folder / "bin/record")
    simple = sorted(set(filter(is_simple, lines)))
    received = paste(shell, [f"record {line}" for line in simple], folder)
    right = {
        line
        for line, words in zip(simple, received, strict=True)
        if [word.replace(str(folder), "~") for word in words or []] == shlex.split(line, comments=True)
    }
    return set(lines) - right


@each_shell
def test_the_manuals_commands_are_read_alike(shell, tmp_path):
    found = list(commands_in_pages("sh", "shell", "console", "powershell", "inline"))
    assert ("grasp_edu/course/handing_out/student_readme.md", "py start.py") in found
    wrong = misread(shell, [line for _, line in found], tmp_path)
    assert [f"{page}: {line}" for page, line in found if line in wrong] == []


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("zsh", "python -m venv ../grasp-env  # on macOS and Linux, it may be python3"),
        ("zsh", "pip install .[test]"),
        ("pwsh", "grasp-edu mark hw1 @ada"),
        ("bash", '"/my tools/python" -m pip install numpy'),
        ("bash", "source .venv/bin/activate"),
    ],
)
def test_a_command_that_some_shell_misreads_is_noticed(shell, line, tmp_path):
    assert misread(shell, ["make lab", line], tmp_path) == {line}


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_the_blocks_for_a_linux_server_parse_and_have_no_comments(shell):
    program = shutil.which(shell) or pytest.skip(f"{shell} is not on the PATH.")
    lines = [line for _, line in commands_in_pages("bash")]
    subprocess.run([program, "-n"], input="\n".join(lines), text=True, check=True)
    assert [line for line in lines if re.search(r"(^|\s)#", line)] == []


@each_shell
def test_any_path_survives_as_the_program_and_as_an_argument(shell, tmp_path):
    rng = random.Random(0)
    names = ["my course", "Zoë O'Brien", "course (1)", "week [2]", "it's $5", "Ann’s “best”!", "a&b;c#d"]
    names += ["".join(rng.choices("aé李 '’\"$`!#&;,()[]{}*?<>|@~=-%", k=6)) for _ in range(40)]
    lines, expected = [], []
    for name in names:
        folder = tmp_path / "folders" / f"x{name}"
        lines.append(command_line(put_recorder(folder / "python"), "-m", folder, "ipykernel!=7.1.*,>=6.29"))
        expected.append(["-m", str(folder), "ipykernel!=7.1.*,>=6.29"])
    received = paste(shell, lines, tmp_path)
    assert [line for line, got, words in zip(lines, received, expected, strict=True) if got != words] == []


def test_a_windows_path_has_forward_slashes_and_begins_with_no_quotation_mark():
    home = PureWindowsPath(r"C:\Users\Zoë Ng")
    line = command_line(home / "python.exe", home / "my-course")
    assert line == 'C:/"Users/Zoë Ng/python.exe" "C:/Users/Zoë Ng/my-course"'


@each_shell
def test_the_commands_that_lab_and_doctor_print_can_be_pasted(shell, tmp_path, monkeypatch, capsys):
    home = tmp_path / "Zoë O'Brien"
    source, copy, script = home / "week 1", home / "my course", home / "week 1/start.py"
    write_files(source, {"lessons/00.ipynb": "{}", "library/grasp_edu/newer.py": ""})
    put_recorder(tmp_path / "bin/python3")
    monkeypatch.setattr(sys, "executable", str(put_recorder(home / "env/bin/python")))
    monkeypatch.setattr(doctor, "_kernel", lambda: iter(()))
    monkeypatch.setattr(doctor, "_installed_version", lambda name: "1" if name == "ipykernel" else "4.99")
    monkeypatch.setattr(commands, "_IS_ON_PATH", False)
    monkeypatch.setattr(
        commands.sysconfig, "get_path", lambda _: put_recorder(home / "env/bin/grasp-edu").parent
    )

    main(["lab", str(copy), "--from", str(source), "--copy-only"])
    install = capsys.readouterr().out.splitlines()[-1]
    main(["doctor", str(copy)])
    fixes = re.findall(r"Fix: (.*(?:ipykernel|--copy-only).*)", capsys.readouterr().out)
    shutil.rmtree(source)
    monkeypatch.setenv(SCRIPT_VARIABLE, str(script))
    main(["lab", str(copy), "--copy-only"])
    moved = capsys.readouterr().out.splitlines()[-1].partition("run: ")[2]

    assert paste(shell, [install, *fixes, moved], tmp_path) == [
        ["-m", "pip", "install", str(copy / LIBRARY_ZIP)],
        ["-m", "pip", "install", "ipykernel!=7.1.*,!=7.2.*,!=7.3.*,>=6.29"],
        ["lab", str(copy), "--copy-only"],
        [str(script), "lab", str(copy), "--from", "SOURCE"],
    ]


def test_in_the_folder_of_start_py_the_command_is_short(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(SCRIPT_VARIABLE, str(Path.cwd() / "start.py"))
    assert commands.course_command("check", "hw1") == "python3 start.py check hw1"
