"""The lessons and assignments that are not out yet, and what released notebooks say of them."""

import json
import posixpath
import re
from dataclasses import dataclass
from urllib.parse import unquote

from ..notebooks import notebook_bytes, parse_cells
from ..outline import Outline

_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\(<?([^)#>\s]+)[^)]*\)")


@dataclass(frozen=True)
class Later:
    lessons: frozenset[str]
    assignments: frozenset[str]
    #: The numbers of those lessons, such as "07".
    numbers: frozenset[str]

    @classmethod
    def between(cls, whole: Outline, so_far: Outline) -> "Later":
        """What the whole course has, and the course so far does not.

        A notebook that course.toml does not list is a lesson that the teacher skips if it has a number
        of its own. Otherwise it is a companion, which goes out once a released lesson links to it.
        """
        out = {_leading_digits(name) for name in so_far.lessons}
        companions = {name for name in whole.unlisted.lessons if _leading_digits(name) in {"", *out}}
        lessons = frozenset(whole.lessons) - set(so_far.lessons) - companions
        numbers = frozenset(map(_number, lessons)) - set(map(_number, so_far.lessons))
        return cls(lessons, frozenset(whole.assignments) - set(so_far.assignments), numbers)

    def holds(self, path: str) -> bool:
        """A file or folder in lessons/ waits for the lesson that it is named after."""
        top, _, rest = path.partition("/")
        name = rest.partition("/")[0]
        if top == "lessons":
            return any(name == lesson or name.startswith(f"{lesson}.") for lesson in self.lessons)
        return top == "exercises" and name in self.assignments

    def marked(self, path: str, content: bytes) -> bytes:
        """A notebook whose links to later ones say so, and whose look-up tables stop short of them."""
        parse_cells(content, path)  # refuses a damaged one by name
        notebook, folder = json.loads(content), posixpath.dirname(path)

        def unlink(link: re.Match[str]) -> str:
            is_later = self.holds(posixpath.normpath(posixpath.join(folder, unquote(link[2]))))
            return f"{link[1]} (not out yet)" if is_later else link[0]

        for cell in notebook["cells"]:
            if cell["cell_type"] != "markdown":
                continue
            lines = "".join(cell["source"]).splitlines(keepends=True)
            if folder == "lessons/reference":
                lines = [line for line in lines if not self._is_later_row(line)]
            cell["source"] = [_LINK.sub(unlink, line) for line in lines]
        if notebook == json.loads(content):
            return content
        return notebook_bytes(notebook)

    def _is_later_row(self, line: str) -> bool:
        """The glossary and the formula sheet give a row's lessons in its first or its last column."""
        if not line.startswith("|"):
            return False
        without_links = _LINK.sub(r"\1", line)
        columns = without_links.strip().strip("|").split("|")
        named = (set(re.split(r"[,\s]+", column.strip())) for column in (columns[0], columns[-1]))
        return any(numbers <= self.numbers for numbers in named)


def _number(lesson: str) -> str:
    return lesson.partition("_")[0]


def _leading_digits(lesson: str) -> str:
    return re.split(r"\D", lesson)[0]
