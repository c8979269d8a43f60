"""Where the links in a teacher's comment lead."""

import random

import pytest
from bs4 import BeautifulSoup

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.pages import Pages
from grasp_edu.course.markup import comment_to_html
from tests.course.grading.classroom import new_course

TREE = "https://hub.example.edu/hub/user-redirect/lab/tree"
LESSON = "lessons/07_epsilon.ipynb"


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("course"))
    pages = Pages(load_master(course, "sums"), course, f"{TREE}/lessons")
    return lambda comment: BeautifulSoup(comment_to_html(comment, pages.course_address), "html.parser")


@pytest.mark.parametrize(
    ("comment", "address"),
    [
        ("See https://example.org/a_(b)?c=1&d=2.", "https://example.org/a_(b)?c=1&d=2"),
        ("(www.example.org)", "http://www.example.org"),
        ("[this](en.wikipedia.org/wiki/Friction)", "https://en.wikipedia.org/wiki/Friction"),
        ("Write to tess@example.edu.", "mailto:tess@example.edu"),
        ("[this](07_epsilon.ipynb#Recap)", f"{TREE}/{LESSON}#Recap"),
        (f"[this](../../{LESSON})", f"{TREE}/{LESSON}"),
        (f"https://tess.hub.example.edu/user/tess/lab/workspaces/auto-k/tree/{LESSON}", f"{TREE}/{LESSON}"),
        ("[this](solutions/hw1/hw1.ipynb)", f"{TREE}/exercises/hw1/hw1.ipynb"),
        ("Use helpers.py and body.com, or `https://example.org`.", None),
        ("[this](javascript:alert(1)) <JAVASCRIPT:alert(1)> [that](java&#9;script:alert(1))", None),
        ("[this](data:image/png;base64,AAAA) [that](ssh://example.org) [more](/hub/logout)", None),
        ('<a href="https:/example.org">this</a>', None),
    ],
)
def test_a_link_leads_to_the_web_or_the_students_own_copy(shown, comment, address):
    assert [link["href"] for link in shown(comment).find_all("a")] == ([address] if address else [])


def test_what_only_looks_like_a_link_is_shown_as_typed(shown):
    assert shown("forces[0](x) in helpers.py").text == "forces[0](x) in helpers.py\n"


def test_no_comment_makes_a_script_or_a_link_to_one(shown):
    pieces = [
        "[a]",
        "(",
        ")",
        "<",
        ">",
        "javascript:",
        "https://",
        "example.org",
        '"',
        " onclick=x",
        "script",
    ]
    pieces += ["lessons/", "$", "\\href{", "}", "\n", ": ", "//[", "!", "&#106;"]
    choices = random.Random(0)
    for _ in range(300):
        for tag in shown("".join(choices.choices(pieces, k=12))).find_all():
            assert tag.name != "script" and not any(name.startswith("on") for name in tag.attrs)
            assert tag.get("href", "https://").startswith(("https://", "http://", "mailto:"))
