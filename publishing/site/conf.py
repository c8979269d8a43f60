"""Sphinx's settings for the site."""

from pathlib import Path

project = "grasp-edu"
author = "The grasp-edu authors"
copyright = "the grasp-edu authors, under the MIT licence"
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.napoleon",
    "publishing.api",
    "publishing.site.wrapping",
]
exclude_patterns = ["_static"]
default_role = "py:obj"  # so that `name` in a docstring links to that name

html_theme = "sphinx_book_theme"
html_title = "grasp-edu"
html_static_path = ["_static"]
html_theme_options = {"use_download_button": False, "home_page_in_toc": True, "navbar_persistent": []}
html_css_files = ["site.css"]
html_js_files = ["site.js"]
html_search_scorer = str(Path(__file__).with_name("scorer.js"))
html_copy_source = False
# A page that is opened from a file may not fetch the others, as the summaries would.
html_show_search_summary = False
mathjax_path = "tex-svg-full.js"

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True  # as in Jupyter, a displayed formula may be inside a paragraph
myst_heading_anchors = 4
# Jupyter lets a lesson skip a level of heading, and name any language for a listing.
suppress_warnings = ["myst.header", "misc.highlighting_failure"]

# The notebooks are stored with their outputs, and a demo is shown by its still.
nb_execution_mode = "off"
nb_merge_streams = True
nb_render_markdown_format = "myst"  # for the maths in an output
nb_ipywidgets_js: dict[str, str] = {}
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

autosummary_generate = False
add_module_names = False
autodoc_preserve_defaults = True
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar = True
