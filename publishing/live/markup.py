"""The HTML of the site's buttons and forms, which starter.js brings to life."""

import json
from html import escape

from grasp_edu.demos import page
from grasp_edu.problems.drills import RECORDED_DRILLS, Drill

from ..rendering import MARKDOWN

DEMO_LABEL = "This is a picture of a demo."
_STATUS = '<span class="live-status" role="status"></span>'
_HOW_TO_TYPE = (
    "Type numbers or arithmetic, such as <code>0.25</code> or <code>3 * sqrt(2)</code>, with commas between "
    "the numbers and no units. If you write decimal commas, put semicolons between the numbers."
)


def demo_box(source: str, image: str) -> str:
    """Return a demo's still, under its button. ``source`` is the code of the cell that shows the demo."""
    call = page.call_in(source)
    reason = page.why_not_live(call) if call else "It is not one of the demos that can run in a browser."
    if reason:
        link = '<a class="live-install">Install the course</a> to run it in JupyterLab.'
        bar = f'<span class="live-label">{DEMO_LABEL} {escape(reason)} {link}</span>'
        return f'<div class="live-demo"><div class="live-bar">{bar}</div>{image}</div>'
    bar = f'<button class="live-run">Run live</button><span class="live-label">{DEMO_LABEL}</span>{_STATUS}'
    return (
        f'<div class="live-demo" data-call="{escape(json.dumps(call))}">'
        f'<div class="live-bar">{bar}</div>{image}</div>'
    )


def practice_form(question: str, blank: str, explains: bool) -> str:
    """``blank`` shows the form of the answer, and ``explains`` adds a line on how to type one."""
    about = f'data-question="{escape(question)}"'
    return _form(about, f"Your answer to {escape(question)}", blank, _HOW_TO_TYPE if explains else "")


def drill_box(first: Drill, image: str) -> str:
    texts = drill_texts(first)
    about = f'data-lesson="{first.lesson}" data-number="{first.number}" data-count="{RECORDED_DRILLS}"'
    return (
        '<div class="live-drill">'
        f'<div class="live-statement" tabindex="-1">{texts["statement"]}</div>'
        f'<div class="live-picture">{image}</div>'
        f"{_form(about, 'Your answer', blank='', help_line='')}"
        f'<div class="live-solution">{texts["solution"]}</div>'
        f'<div class="live-bar"><button class="live-another">Another like this</button>{_STATUS}</div>'
        "</div>"
    )


def drill_texts(drill: Drill) -> dict[str, str]:
    problem = drill.problem
    statement = f"**Problem {drill.number}.** {problem.statement}\n\n{problem.instructions}"
    worked = MARKDOWN.render(f"{problem.solution}\n\n{problem.conclusion}")
    summary = f"<summary>Worked solution of problem {drill.number}</summary>"
    return {"statement": MARKDOWN.render(statement), "solution": f"<details>{summary}{worked}</details>"}


def _form(about: str, label: str, blank: str, help_line: str) -> str:
    box = (
        f'<input name="answer" placeholder="{escape(blank)}" enterkeyhint="go" '
        'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false">'
    )
    help_paragraph = f'<p class="live-help">{help_line}</p>' if help_line else ""
    # The class keeps MathJax away from what the reader types.
    return (
        f'<form class="live-check mathjax_ignore" {about}>{help_paragraph}'
        f'<div class="live-bar"><label><span>{label}</span>{box}</label><button>Check</button></div>'
        f'{_STATUS}<div class="live-reply" aria-live="polite"></div><div class="live-solved"></div></form>'
    )
