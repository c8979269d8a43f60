import shutil

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from publishing import decks
from publishing.api import public_names, write_api_pages
from publishing.contents import front_page, published_files
from tests.cases import ROOT


def test_the_site_has_what_the_listed_lessons_refer_to_and_no_drafts(tmp_path):
    for folder in ("lessons/lab", "docs/how-to"):
        (tmp_path / folder).mkdir(parents=True)
    lesson = new_notebook(cells=[new_markdown_cell("# Lab\n\n[Notes](lab/notes.md), [data](lab/tilts.csv)")])
    for name in ("lab", "draft"):
        nbformat.write(lesson, tmp_path / f"lessons/{name}.ipynb")
    for name in ("notes.md", "tilts.csv", "answers.md"):
        (tmp_path / "lessons/lab" / name).write_text("# Title")
    for name in ("a.md", "b.md"):
        (tmp_path / "docs/how-to" / name).write_text("# Title")
    (tmp_path / "course.toml").write_text('[[unit]]\nlessons = ["lab"]')
    (tmp_path / "README.md").write_text("# Course\n\n## Manual\n\n[B](docs/how-to/b.md)")

    published = published_files(tmp_path)
    assert published[2:] == ["lessons/lab.ipynb", "lessons/lab/notes.md", "lessons/lab/tilts.csv"]
    page = front_page(tmp_path, published)
    assert "Companion pages\n:hidden:\n\nlessons/lab/notes.md\n" in page
    assert "docs/how-to/b.md\ndocs/how-to/a.md" in page


def test_a_scratch_notebook_beside_a_homework_is_not_published(tmp_path):
    folder = shutil.copytree(ROOT / "exercises/hw1", tmp_path / "exercises/hw1")
    nbformat.write(new_notebook(cells=[new_markdown_cell("# My answers")]), folder / "scratch.ipynb")
    (tmp_path / "course.toml").write_text('[[unit]]\nassignments = ["hw1"]')
    assert published_files(tmp_path) == ["exercises/hw1/hw1.ipynb"]


def test_the_api_reference_has_an_entry_for_each_public_name(tmp_path):
    write_api_pages(tmp_path / "api")
    page = (tmp_path / "api/grasp_edu.rst").read_text(encoding="utf-8")
    assert ".. autofunction:: contact_forces" in page
    assert ".. autoclass:: Grasp" in page
    assert {"mug", "nut"} <= set(public_names("grasp_edu.shapes.parts"))
    assert "Mesh" not in public_names("grasp_edu.shapes.parts")


def test_what_is_taken_out_of_the_course_has_no_page_and_no_slides(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "exercises/hw1", tmp_path / "exercises/hw1")
    (tmp_path / "lessons").mkdir()
    links = new_markdown_cell("[Next](02_b.ipynb), [homework](../exercises/hw1/hw1.ipynb)")
    for name in ("01_a", "02_b", "draft"):
        nbformat.write(new_notebook(cells=[links]), tmp_path / f"lessons/{name}.ipynb")
    (tmp_path / "course.toml").write_text('[[unit]]\nlessons = ["01_a"]')
    monkeypatch.setattr(decks, "ROOT", tmp_path)
    assert published_files(tmp_path) == ["lessons/01_a.ipynb"]
    assert decks.listed_lessons() == [tmp_path / "lessons/01_a.ipynb"]
