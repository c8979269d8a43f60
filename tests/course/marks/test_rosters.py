"""Class lists as people save them."""

import pytest

from grasp_edu import GraspError
from grasp_edu.course.marks.rosters import read_roster

ADDRESSES = ["ada@example.edu", "bo@example.edu"]


def people(folder, text, encoding="utf-8"):
    (folder / "roster").write_bytes(text.encode(encoding))
    return read_roster(folder / "roster").people


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{A}\n{B}", ""),
        ("Email\n{A}\n{B}\n", ""),
        ("Tuesday's class\n\nE-mail address\r\n{A}\r\n{B}\r\n", ""),
        ("{A},\n{B},\n,\n", ""),
        ("Name,Email\nAda Lø,{A}\nBo B,{B}", "Ada Lø"),
        ("Class list,\nName,Email\nAda Lø,{A}\nBo B,{B}", "Ada Lø"),
        ('Email;Name\n{A};Lø, Ada\n{B};"B, Bo"', "Lø, Ada"),
        ("Ada Lø,{A}\nBo B,{B}", "Ada Lø"),
        ("Ada\tLø\t12\t{A}\nBo\tB\t13\t{B}", "Ada Lø"),
        ("Ada Lø <{A}>\nBo B <{B}>", "Ada Lø"),
        ("sep=;\nVorname;Nachname;E-Mail-Adresse\nAda;Lø;{A}\nBo;B;{B}", "Ada Lø"),
        ("Etunimi,Sähköposti\nAda,{A}\nBo,{B}", ""),
        ("Name,Tutor,Email\nAda Lø,t@example.edu,{A}\nBo B,t@example.edu,{B}", "Ada Lø"),
    ],
)
def test_a_list_of_addresses_gives_every_student_and_no_header(tmp_path, text, name, encoding):
    found = people(tmp_path, text.format(A=ADDRESSES[0], B=ADDRESSES[1]), encoding)
    assert ([person.email for person in found], found[0].name) == (ADDRESSES, name)


@pytest.mark.parametrize(
    "text", ["ab1\ncd2", "Login\nab1\ncd2", "NetID\nab1\ncd2", "Name,Username\nA,ab1\nC,cd2"]
)
def test_a_list_of_logins_gives_every_student_and_no_header(tmp_path, text):
    assert [person.login or person.label for person in people(tmp_path, text)] == ["ab1", "cd2"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Sähköposti\nada@example.edu\nbo@example.edu", "could be a header or a student"),
        ("Kennung\nab1\ncd2", "could be a header or a student"),
        ("Ada Lovelace,\nBo B,bo@example.edu", "could be a header or a student"),
        ("Ada Lovelace,ab1\nBo B,cd2", "no column of logins"),
        ("ada@example.edu,bo@example.edu", "addresses in 2 columns"),
        ("Name,Email\nLovelace, Ada,ada@example.edu", "longer than the header"),
        ("Name,Email\nAda,ada@example.edu\nBo,", "'Bo' has no Email"),
        ("Email", "no students"),
        ("\n\n", "is empty"),
    ],
)
def test_an_ambiguous_list_is_refused_with_the_reason(tmp_path, text, complaint):
    with pytest.raises(GraspError, match=complaint):
        people(tmp_path, text)


def test_only_canvass_own_export_gives_canvas_ids_wherever_its_columns_are(tmp_path):
    (own,) = people(tmp_path, "Student,ID,Email\nAda,7001,ada@example.edu")
    (moved,) = people(tmp_path, "hw1 (5),ID,Section,Student\n20,,,Points Possible\n,11,A,Ada")
    assert (own.number, own.site_id, moved.name, moved.site_id) == ("7001", "", "Ada", "11")
