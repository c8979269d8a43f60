"""What one roster row or one submission says about who a student is."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass

CANVAS, MOODLE = "canvas", "moodle"
#: The site of a Canvas file whose name could hold either of two students' ids.
CANVAS_UNSURE = "canvas/unsure"
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")


@dataclass(frozen=True)
class Identity:
    """Any part may be unknown. Two equal identities are always the same student."""

    name: str = ""
    login: str = ""
    email: str = ""
    #: The university's student number.
    number: str = ""
    #: The name of a file or a folder, or a line of a plain list. It may be any of the things above.
    label: str = ""
    #: Where ``site_id`` is unique. That is "canvas" for a whole course, but "moodle/hw1" for one assignment.
    site: str = ""
    site_id: str = ""

    @property
    def platform(self) -> str:
        return self.site.partition("/")[0]

    @property
    def is_anonymous(self) -> bool:
        """Whether nothing connects it to the same student in another assignment."""
        return self.site != CANVAS and not (
            self.name or self.login or self.email or self.number or self.label
        )


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def folded(text: str) -> str:
    """In lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain(text: str) -> str:
    """In lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.strip()).casefold()
    return "".join(letter for letter in letters if letter not in "'’" and not unicodedata.combining(letter))


def login_of(listed: str) -> str:
    """A login, or the part of an email address before its @, in lower case and without accents.

    >>> login_of(" Zoë.O'Neil@example.edu"), login_of("S1234")
    ('zoe.oneil', 's1234')
    """
    return plain(listed.partition("@")[0])


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(name))


def letters_of(name: str) -> str:
    return "".join(words_of(name))


def name_spellings(name: str) -> set[str]:
    """A name with any of its words first, and no spaces, as Canvas writes it in a file's name.

    >>> sorted(name_spellings("Núñez, José"))
    ['josenunez', 'nunezjose']
    """
    words = words_of(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def id_spelling(text: str) -> str:
    """A login or a number without case, spaces, a domain, or the zeros that a spreadsheet drops.

    >>> id_spelling("AB 123@example.edu"), id_spelling("007001")
    ('ab123', '7001')
    """
    spelling = "".join(login_of(text).split())
    return spelling.lstrip("0") if spelling.isdigit() else spelling


def unique_file_name(name: str, taken: set[str]) -> str:
    """A name that is safe as a file's on every system. It is added to ``taken``, which is in lower case."""
    safe = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*\[\]]', "_", name).strip(". ")
    safe = safe.encode()[:110].decode(errors="ignore")
    is_reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name)  # the names of devices on Windows
    # Two names may have the same safe form, so a name that had to change always gets a suffix.
    needs_suffix = not safe or safe != name or is_reserved
    chosen, digest = safe, name
    while chosen.casefold() in taken or (needs_suffix and chosen == safe):
        digest = hashlib.sha256(digest.encode()).hexdigest()
        chosen = f"{safe}-{digest[:6]}"
    taken.add(chosen.casefold())
    return chosen
