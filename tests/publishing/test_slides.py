import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from publishing.blocks import Bond
from publishing.formulas import set_apart, side_by_side
from publishing.pictures import embed_pictures
from publishing.slides import cut_into_slides
from publishing.solutions import value_of_answer
from tests.cases import ROOT


def cut(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return cut_into_slides(new_notebook(cells=cells))


def text_of(slide):
    return " ".join(block.html for block in slide.blocks)


def folded(summary, body):
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>\n\n"


def test_a_heading_starts_a_slide_but_a_comment_in_a_listing_does_not():
    slides = cut(
        "# Title\n\n## Part\n\n### One\n\nType:\n\n```python\n# comment\n\nx = 1\n```\n\n## Two\n\nEnd."
    )
    assert [(slide.kind, slide.title) for slide in slides] == [
        ("title", "Title"),
        ("title", "Part"),
        ("topic", "One"),
        ("topic", "Two"),
    ]


@pytest.mark.parametrize("introduced", ["- an item", "| a |\n|---|\n| 1 |", "$$x$$", "> A claim.", "Words."])
def test_a_lead_in_is_never_parted_from_what_it_introduces(introduced):
    (slide,) = cut("As follows:", introduced)
    assert slide.blocks[1].bond == Bond.UNBREAKABLE


@pytest.mark.parametrize("words", ["Here is a wedge.", "It fails. So $a < b$. Here are two. Both slip. See?"])
def test_a_figure_that_is_presented_comes_before_the_code_that_draws_it(words):
    outputs = [new_output("stream", text="open"), new_output("display_data", {"image/png": "AAAA"})]
    drawing = new_code_cell("def draw():\n    pass", outputs=outputs)
    (presented,), (plain,) = cut(words, drawing), cut("We draw it.", drawing)
    assert [block.kind for block in presented.blocks[-2:]] == ["picture", "result"]
    assert presented.blocks[-2].bond == Bond.SUBJECT
    assert [block.kind for block in plain.blocks[-2:]] == ["result", "picture"]


def test_closing_words_that_present_a_figure_stay_with_it():
    figure, _ = cut("![A bottle](data:image/png;base64,AAAA)", "Here are three grasps.", "## Next\n\nOn.")
    assert [block.bond for block in figure.blocks[1:]] == [Bond.SUBJECT]


def test_code_is_one_block_with_its_result_and_imports_are_left_out():
    printing = new_code_cell("print(width)", outputs=[new_output("stream", text="<80>")])
    (slide,) = cut(new_code_cell("import numpy as np"), printing)
    (block,) = slide.blocks
    assert "width" in block.html and "&lt;80&gt;" in block.html


def test_a_prediction_gives_nothing_away_and_loses_nothing():
    source = "## Predict\n\nWhich?\n\n" + folded("A. Left", "Too far.") + folded("B. Right", "**Yes.** Near.")
    question, answer, after = cut(new_markdown_cell(source + "Read on.", metadata={"tags": ["prediction"]}))
    assert text_of(question) == "Which? A. Left B. Right"
    assert text_of(answer).index("Near.") < text_of(answer).index("Too far.")
    assert text_of(after) == "Read on."


def test_a_prediction_keeps_the_picture_that_it_asks_about():
    slides = cut_into_slides(nbformat.read(ROOT / "lessons/02_grasp_matrix.ipynb", 4))
    question = next(slide for slide in slides if slide.title == "Predict")
    assert "an arrow n into the object" in question.reminder


def test_each_practice_question_has_a_slide_and_its_solution_the_next():
    help_text = folded("Hint", "Add.") + folded("Solution", "```python\nanswer = 2 + 2\n```")
    first, solution, second = cut("## Practice\n\n**03.1** How many?", help_text, "**03.2** And now?")
    assert [first.title, solution.title, second.title] == ["Practice 03.1", "Solution 03.1", "Practice 03.2"]
    assert [block.veiled for block in first.blocks] == [False, True]
    assert "answer = 4" in text_of(solution)


def test_anything_that_a_teacher_folds_away_gets_a_later_slide():
    slides = cut("## Why\n\nGuess.\n\n" + folded("Because", "Friction.") + "Onward.")
    assert [(slide.title, text_of(slide)) for slide in slides] == [
        ("Why", "Guess."),
        ("Because", "Friction."),
        ("Why", "Onward."),
    ]


def test_a_pasted_image_is_embedded():
    cell = new_markdown_cell("![A hand](attachment:a.png)", attachments={"a.png": {"image/png": "AAAA"}})
    embed_pictures(new_notebook(cells=[cell]), ROOT)
    assert 'src="data:image/png;base64,AAAA"' in text_of(*cut(cell))


def test_a_long_paragraph_breaks_only_outside_its_markup():
    sentences = [
        "Plain one.",
        "**Bold. Still bold.** Then.",
        "See $a. B$ here.",
        "Run `f. G` now.",
        "A (b. C) d.",
    ]
    chance = random.Random(0)
    for _ in range(20):
        (slide,) = cut(" ".join(chance.choices(sentences, k=60)))
        assert len(slide.blocks) > 20
        for block in slide.blocks:
            assert not set("*$`") & set(block.html)
            assert block.html.count("(") == block.html.count(")")


@pytest.mark.parametrize(
    ("code", "shown"),
    [("answer = np.sqrt(2)", "answer = 1.4142"), ("answer = (1, -2)", ""), ("answer = np.sqrt", "")],
)
def test_a_solutions_value_is_shown_where_it_adds_something(code, shown):
    assert value_of_answer(f"```python\n{code}\n```", ["import numpy as np"]) == shown


def test_a_solution_that_fails_is_reported_and_the_build_goes_on(capsys):
    assert value_of_answer("```python\nanswer = 2 * width\n```", []) == ""
    assert "'width' is not defined" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("tex", "parts"),
    [
        (r"a = 1, \qquad b = \{2\} \quad c", ["a = 1,", r"b = \{2\}", "c"]),
        (r"\left( a \quad b \right) \rightarrow c \quad d", [r"\left( a \quad b \right) \rightarrow c", "d"]),
        (r"\begin{aligned} a \quad b \end{aligned}", [r"\begin{aligned} a \quad b \end{aligned}"]),
        (r"\frac{a \quad b}{c}", [r"\frac{a \quad b}{c}"]),
    ],
)
def test_a_line_of_formulas_is_divided_only_between_them(tex, parts):
    assert side_by_side(tex) == parts


def test_what_follows_the_things_to_try_returns_to_its_section():
    slides = cut("## Poses\n\nA demo.\n\n### Try this\n\n1. What is left?", "Only a point.")
    assert [slide.title for slide in slides] == ["Poses", "Try this", "Poses"]


@pytest.mark.parametrize("lesson", sorted(ROOT.glob("lessons/*.ipynb")), ids=lambda path: path.stem)
def test_steps_to_try_are_shown_with_their_demo(lesson):
    slides = [slide for slide in cut_into_slides(nbformat.read(lesson, 4)) if slide.title == "Try this"]
    assert slides
    assert all("live-demo" in slide.reminder for slide in slides)


def test_a_demo_that_is_several_slides_before_its_steps_is_shown_again():
    slides = cut_into_slides(nbformat.read(ROOT / "lessons/00_start.ipynb", 4))
    (steps,) = (slide for slide in slides if slide.title == "Try this")
    assert "The object: drag a finger" in steps.blocks[0].html


@pytest.mark.parametrize(
    ("kind", "content", "shown"),
    [
        ("text/latex", r"$\mu = 0.4$", r"\(\mu = 0.4\)"),
        ("text/markdown", "**held**", "<strong>held</strong>"),
        ("text/html", "<table></table>", "<table></table>"),
        ("image/svg+xml", "<svg/>", "data:image/svg+xml"),
    ],
)
def test_a_typeset_output_is_shown_and_not_the_name_of_its_class(kind, content, shown):
    output = new_output("display_data", {kind: content, "text/plain": "<IPython object>"})
    (slide,) = cut(new_code_cell("show()", outputs=[output]))
    assert shown in text_of(slide)
    assert "IPython" not in text_of(slide)


@pytest.mark.parametrize(
    "formula",
    ["$$\na\n- b\n$$", "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}", "$$\\begin{x}\\end{x}$$"],
)
def test_a_formula_needs_no_more_than_it_does_in_jupyter(formula):
    (slide,) = cut(f"It is\n{formula}\nand so on.")
    assert [block.kind for block in slide.blocks] == ["words", "formula", "words"]


@pytest.mark.parametrize("text", [r"$\begin{x}a\end{x}$", "```\n$$\na\n$$\n```", "So $$a$$ holds.", "$a$$b$"])
def test_code_and_formulas_within_a_line_stay_as_they_are(text):
    assert set_apart(text) == text
