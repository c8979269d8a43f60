"""Lets the class report's links work when the report has a browser tab of its own.

Jupyter shows such a page in a sandbox, where a link sends no Referer header, and it refuses a request for
a file that has none. That check stops other sites from embedding a file, which following a link does not do.
"""

from jupyter_server.base.handlers import AuthenticatedFileHandler


class ReportFilesHandler(AuthenticatedFileHandler):
    """The reader must still be signed in, and the page that opens is still in the sandbox."""

    def check_referer(self) -> bool:
        fills_the_tab = self.request.headers.get("Sec-Fetch-Dest") == "document"
        folder, _, name = self.request.path.rpartition("/")
        is_feedback = folder.endswith("/feedback") and name.endswith(".html")
        return (fills_the_tab and is_feedback) or super().check_referer()
