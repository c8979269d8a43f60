"""Working out which of the identities that the course has seen are the same student.

The strongest evidence is used first: what the teacher says, a platform's id, an email address, a login, a
student number, and last a name. An identity that could be either of two students is joined to neither.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .identity import CANVAS, Identity, id_spelling, is_address, name_spellings, plain


@dataclass(eq=False)
class Student:
    identities: list[Identity] = field(default_factory=list)
    #: The ids under which the gradebook keeps this student's submissions.
    submission_ids: list[str] = field(default_factory=list)
    #: The identities that come from rosters, oldest first.
    listed: list[Identity] = field(default_factory=list)
    #: Which rosters and downloads name this student, by their position.
    lists: set[int] = field(default_factory=set)
    #: Other rows of the class list that may be this same person.
    lookalikes: list["Student"] = field(default_factory=list, repr=False)
    #: Unique in the class, and safe as a file name.
    id: str = ""

    def latest(self, part: str) -> str:
        """A field of `Identity`, such as "name", from the newest roster that has it, or else a submission."""
        values = (getattr(identity, part) for identity in [*self.listed[::-1], *self.identities[::-1]])
        return next(filter(None, values), "")

    @property
    def name(self) -> str:
        return self.latest("name")

    @property
    def login(self) -> str:
        return self.latest("login") or self.latest("email") or self.latest("label")

    @property
    def email(self) -> str:
        known = (self.latest(part) for part in ("email", "login", "label"))
        return next(filter(is_address, known), "")

    @property
    def is_anonymous(self) -> bool:
        return all(identity.is_anonymous for identity in self.identities)

    def values(self, *parts: str) -> set[str]:
        """Every value that this student's identities have in these fields."""
        return {getattr(identity, part) for identity in self.identities for part in parts} - {""}

    @cached_property
    def spellings(self) -> set[str]:
        """Every id that the teacher or the student might type to mean this student."""
        ids = self.values("login", "email", "number", "label", "site_id") | {self.id, *self.submission_ids}
        return ({id_spelling(text) for text in ids} | _names(self) | _addresses(self)) - {""}

    def absorb(self, other: "Student") -> None:
        self.identities += other.identities
        self.submission_ids += other.submission_ids
        self.lists |= other.lists


Keys = Callable[[Student], set[str]]
Test = Callable[[Student, Student], bool]


def join_identities(
    rosters: Sequence[Sequence[Identity]],
    downloads: Sequence[Sequence[Identity]],
    links: Iterable[Sequence[Identity]],
    submission_ids: Sequence[tuple[Identity, str]],
) -> dict[Identity, Student]:
    """The student that each identity belongs to. The identities in each of ``links`` are known to be one."""
    students: dict[Identity, Student] = {}
    for position, identities in enumerate([*rosters, *downloads]):
        for identity in identities:
            students.setdefault(identity, Student([identity])).lists.add(position)
    for identity, submission_id in submission_ids:
        students.setdefault(identity, Student([identity])).submission_ids.append(submission_id)
    for link in links:
        _merge([students[identity] for identity in link if identity in students], students)

    unsettled: list[list[Identity]] = []
    for keys_of, differ in _EVIDENCE:
        sharing = defaultdict(list)
        for student in dict.fromkeys(students.values()):
            for key in keys_of(student):
                sharing[key].append(student.identities[0])
        for key in sorted(sharing):
            alike = list(dict.fromkeys(students[identity] for identity in sharing[key]))
            if any(_differ_by_site_id(a, b) or differ(a, b) for a, b in itertools.combinations(alike, 2)):
                unsettled.append(sharing[key])
            else:
                _merge(alike, students)

    for identities in unsettled:
        alike = list(dict.fromkeys(students[identity] for identity in identities))
        for a, b in itertools.permutations(alike, 2):
            if not _differ_by_site_id(a, b) and not _share_a_list(a, b) and b not in a.lookalikes:
                a.lookalikes.append(b)
    for identity in itertools.chain(*rosters):
        students[identity].listed.append(identity)
    return students


def _merge(same: list[Student], students: dict[Identity, Student]) -> None:
    for other in list(dict.fromkeys(same))[1:]:
        same[0].absorb(other)
        students.update(dict.fromkeys(other.identities, same[0]))


def _site_ids(student: Student) -> set[str]:
    return {f"{identity.site} {identity.site_id}" for identity in student.identities if identity.site}


def _addresses(student: Student) -> set[str]:
    return {plain(text) for text in student.values("email", "login", "label") if is_address(text)}


def _logins(student: Student) -> set[str]:
    return _id_spellings(student, "login", "email", "label") - {""}


def _numbers(student: Student) -> set[str]:
    return _id_spellings(student, "number", "label") - {""}


def _ids_in_our_files(student: Student) -> set[str]:
    """A teacher may name a file after a student's Canvas id, or after their id in grades.csv."""
    canvas_ids = {identity.site_id for identity in student.identities if identity.site == CANVAS}
    ids = {*student.values("label"), *student.submission_ids, *canvas_ids}
    return {id_spelling(text) for text in ids} - {""}


def _names(student: Student) -> set[str]:
    names = (text for text in student.values("name", "label") if not is_address(text))
    return {spelling for name in names for spelling in name_spellings(name)}


def _are_disjoint(first: set[str], second: set[str]) -> bool:
    """An empty set means that nothing is known, so it does not count as disjoint from anything."""
    return bool(first and second and not first & second)


def _id_spellings(student: Student, *parts: str) -> set[str]:
    return {id_spelling(text) for text in student.values(*parts)}


def _share_a_list(a: Student, b: Student) -> bool:
    """Two rows of one roster, or two senders in one download, are usually two people."""
    return bool(a.lists & b.lists)


def _differ_by_site_id(a: Student, b: Student) -> bool:
    """Whether one platform knows them under two different ids, which proves that they are two people."""
    sites = a.values("site") & b.values("site")
    shared = {key.rpartition(" ")[0] for key in _site_ids(a) & _site_ids(b)}
    return bool(sites - shared)


def _differ_by_domain(a: Student, b: Student) -> bool:
    """Two addresses that begin alike are one student's only if the names agree too."""
    names_of_a = {spelling for name in a.values("name") for spelling in name_spellings(name)}
    names_of_b = {spelling for name in b.values("name") for spelling in name_spellings(name)}
    return _are_disjoint(_addresses(a), _addresses(b)) and not names_of_a & names_of_b


def _differ_by_id(a: Student, b: Student) -> bool:
    return (
        _share_a_list(a, b)
        or _are_disjoint(_addresses(a), _addresses(b))
        or _are_disjoint(_id_spellings(a, "login"), _id_spellings(b, "login"))
        or _are_disjoint(_id_spellings(a, "number"), _id_spellings(b, "number"))
    )


def _may_be_namesakes(a: Student, b: Student) -> bool:
    """The labels "bo.b" and "bob" have the same letters, but they are different logins."""
    return _differ_by_id(a, b) or not (a.values("name") or b.values("name"))


#: Each kind of evidence: the keys that two students must share, and what shows that they differ even so.
_EVIDENCE: list[tuple[Keys, Test]] = [
    (_site_ids, lambda a, b: False),
    (_addresses, lambda a, b: False),
    (_logins, _differ_by_domain),
    (_numbers, _share_a_list),
    (_ids_in_our_files, _differ_by_id),
    (_names, _may_be_namesakes),
]
