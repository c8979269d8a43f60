"""The Jupyter server extension that serves nbgrader's Formgrader, for marking by hand only.

Formgrader's other pages would run students' code outside the sandbox, write the hidden tests into feedback
and release assignments without their checks. So only the addresses that are listed here exist.
"""

import html
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, pass_context
from jupyter_server.utils import url_path_join
from nbconvert.exporters import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbgrader.exchange import ExchangeError
from nbgrader.exchange.abc import ExchangeList
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.base import BaseHandler, check_notebook_dir, check_xsrf
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from tornado import web

from ..markup import to_mathml
from .gradebook import stamp_quickly

_PAGES = Path(__file__).parent / "formgrader_pages"
#: The handlers of Formgrader's that only show submissions, or store a mark, a comment or a flag.
_KEPT_HANDLERS = {
    handlers.GradebookNotebooksHandler,
    handlers.GradebookNotebookSubmissionsHandler,
    handlers.SubmissionHandler,
    handlers.SubmissionNavigationHandler,
    apihandlers.StatusHandler,
    apihandlers.NotebookCollectionHandler,
    apihandlers.SubmittedNotebookCollectionHandler,
    apihandlers.GradeCollectionHandler,
    apihandlers.GradeHandler,
    apihandlers.CommentCollectionHandler,
    apihandlers.CommentHandler,
    apihandlers.FlagSubmissionHandler,
}


class _AssignmentsPage(BaseHandler):
    """Formgrader's own list counts only nbgrader's folder of submissions, and knows no due date of ours."""

    @web.authenticated
    @check_xsrf
    @check_notebook_dir
    def get(self) -> None:
        api = self.api
        with api.gradebook as gradebook:
            notebooks = {assignment.name: assignment.notebooks for assignment in gradebook.assignments}
            names = sorted(notebooks.keys() | api.get_source_assignments())
            assignments = {name: notebooks.get(name, []) for name in names}
            self.write(self.render("assignments.html.j2", base_url=self.base_url, assignments=assignments))


class _NoExchange(ExchangeList):
    """Formgrader looks for an exchange folder at each request, and would log that it is missing."""

    def start(self) -> None:
        raise ExchangeError


class _MathMLRenderer(IPythonRenderer):
    """nbconvert leaves maths to MathJax, which it loads from the internet. A browser draws MathML itself."""

    def inline_math(self, body: str) -> str:
        return to_mathml(body, display=False)

    def block_math(self, body: str) -> str:
        return to_mathml(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return to_mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", display=True)


class _SubmissionExporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        attachments = context.get("cell", {}).get("attachments", {})
        renderer = _MathMLRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
        return MarkdownWithMath(renderer=renderer).render(source)

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        """Students may choose their own names, and Formgrader's page would take them as HTML."""
        names = {key: html.escape(resources[key] or "") for key in ("student", "first_name", "last_name")}
        return super().from_filename(filename, resources | names, **options)


class _ManualGrading(FormgradeExtension):
    def build_extra_config(self) -> Any:
        config = super().build_extra_config()
        config.HTMLExporter.template_file = str(_PAGES / "submission.html.j2")
        config.ExchangeFactory.list = _NoExchange
        return config

    def init_tornado_settings(self, webapp: web.Application) -> None:
        super().init_tornado_settings(webapp)
        webapp.settings["nbgrader_exporter"] = _SubmissionExporter(config=self.config)
        # A template of ours replaces the one of that name, and can extend it as nbgrader/NAME.
        pages = webapp.settings["nbgrader_jinja2_env"]
        stock = pages.loader
        pages.loader = ChoiceLoader([FileSystemLoader(_PAGES), stock, PrefixLoader({"nbgrader": stock})])

    def init_handlers(self, webapp: web.Application) -> None:
        stock = [*handlers.default_handlers, *apihandlers.default_handlers]
        routes: list[Any] = [
            (r"/formgrader(?:/gradebook)?/?", _AssignmentsPage),
            *(route for route in stock if route[1] in _KEPT_HANDLERS),
            (r"/formgrader/static/(.*)", web.StaticFileHandler, {"path": handlers.static_path}),
        ]
        base = webapp.settings["base_url"]
        webapp.add_handlers(
            ".*$", [web.url(url_path_join(base, pattern), *rest) for pattern, *rest in routes]
        )


def _load_jupyter_server_extension(server: Any) -> None:
    stamp_quickly()  # listing the assignments makes the gradebook, if there is none yet
    formgrader = _ManualGrading(parent=server)
    formgrader.root_dir, formgrader.log = server.root_dir, server.log
    formgrader.initialize([])
    formgrader.init_tornado_settings(server.web_app)
    formgrader.init_handlers(server.web_app)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
