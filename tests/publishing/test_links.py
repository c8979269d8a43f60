import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from publishing.links import copy_tagged_files, relinked, without_local_links

PUBLISHED = ["lessons/01.ipynb", "lessons/raw data/a.csv"]


@pytest.fixture
def course(tmp_path):
    for name in [*PUBLISHED, "lessons/02.ipynb", "lessons/slip.mp4", "lessons/raw data/notes.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    return tmp_path


def on_the_site(text, course):
    return relinked(text, "lessons/01.ipynb", course, course / "source", PUBLISHED)


def test_a_link_to_a_dropped_lesson_keeps_its_words(course):
    assert on_the_site("See [lesson 02](02.ipynb#Cones).", course) == "See lesson 02."


@pytest.mark.parametrize("text", ["[a](01.ipynb)", "[a](#b)", "[a](typo.ipynb)", "`[a](02.ipynb)`"])
def test_other_links_are_left_for_sphinx_to_follow_or_report(course, text):
    assert on_the_site(text, course) == text


def test_a_link_to_a_folder_leads_to_a_zip_of_its_published_files(course):
    assert on_the_site("[Data](<raw data/>)", course) == "[Data](raw%20data-files.zip)"
    with zipfile.ZipFile(course / "source/lessons/raw data-files.zip") as packed:
        assert packed.namelist() == ["raw data/a.csv"]


def test_a_deck_has_no_link_that_leads_nowhere():
    text = "[a](raw/), [b](<Lab sheet.pdf>), [c](https://example.org), $[0, 1](x)$"
    assert without_local_links(text) == "a, b, [c](https://example.org), $[0, 1](x)$"


def test_the_files_that_html_names_are_copied(course):
    video = new_output("display_data", {"text/html": '<video src="slip.mp4"></video>'})
    links = new_markdown_cell('<a href="raw%20data/a.csv">a</a> <a href="02.ipynb">b</a> <a href="no">c</a>')
    notebook = new_notebook(cells=[links, new_code_cell(outputs=[video])])
    copy_tagged_files(notebook, course / "lessons", course / "site")
    assert sorted(path.name for path in (course / "site").rglob("*.*")) == ["a.csv", "slip.mp4"]
