"""Giving teachers and students different libraries in one Python environment.

The installed library has the teacher's code and every week's checks, so only the staff may read it.
Python passes over a package that it cannot read. A student's process therefore goes on down
``sys.path``, and finds the library of the course that is released.
"""

import compileall
import grp
import os
import shutil
import sysconfig
from pathlib import Path

from ..files import PACKAGE
from ..handing_out.contents import update_library
from .site import Site, this_site


def separate_libraries(site: Site, staff: str) -> None:
    """Run this as root."""
    os.chown(PACKAGE, 0, grp.getgrnam(staff).gr_gid)
    PACKAGE.chmod(0o750)
    # The staff can write in the released folder, and root uses this environment too. So that folder is not
    # put on sys.path itself. A link lets it supply one name, which root has already found elsewhere.
    link = site.root / "students" / PACKAGE.name
    link.parent.mkdir(exist_ok=True)
    if not link.is_symlink():
        link.symlink_to(site.released / "library" / PACKAGE.name)
    Path(sysconfig.get_path("purelib"), "grasp_edu_for_students.pth").write_text(f"{link.parent}\n")


def compile_students_library(site: Site) -> None:
    """Students cannot write there, so each of their processes would otherwise compile the library again."""
    library = site.released / "library"
    for cache in list(library.rglob("__pycache__")):  # these may hold modules that were withdrawn
        shutil.rmtree(cache)
        if not any(cache.parent.iterdir()):  # Python would take an empty folder for a package
            cache.parent.rmdir()
    compileall.compile_dir(library, quiet=2)


if __name__ == "__main__":  # the setup runs this as the staff, since the installed library may be new
    update_library(this_site().course, this_site().released)
    compile_students_library(this_site())
