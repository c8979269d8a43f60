"""Installs whatever the course needs, and opens it.

    python3 start.py             on Windows: py start.py
    python3 start.py check hw1   or any other grasp-edu command

Even Python 2 must be able to read this file, so that it can say which version is needed.
"""

import os
import runpy
import subprocess
import sys

HERE = os.path.dirname(os.path.abspath(__file__))

if sys.version_info < (3, 11):
    # A Mac's own python3 is too old, and a newer one may be installed under another name.
    for name in ("python3", "python3.14", "python3.13", "python3.12", "python3.11"):
        try:
            trial = [name, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
            subprocess.check_output(trial, stderr=subprocess.STDOUT)
        except (OSError, subprocess.CalledProcessError):
            continue
        if os.name == "nt":
            sys.exit(subprocess.call([name] + sys.argv))
        os.execvp(name, [name] + sys.argv)
    sys.exit(
        "The course needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ". "
        "Install a newer one from python.org, open a new terminal, and run this command again."
    )

# The library is at the top of a clone, and in library/ in a teacher's hand-out.
for project in (HERE, os.path.join(HERE, "library")):
    installer = os.path.join(project, "grasp_edu", "course", "installing.py")
    if os.path.isfile(installer):
        sys.exit(runpy.run_path(installer)["start"](HERE, project, sys.argv[1:]))
sys.exit("The rest of the course is not beside start.py. Unpack the whole zip file, and run start.py there.")
