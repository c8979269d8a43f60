import base64
import io

import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from publishing.pictures import embed_pictures


def rendered(text, folder, **extra):
    notebook = new_notebook(cells=[new_markdown_cell(text, **extra)])
    embed_pictures(notebook, folder)
    return MarkdownIt().render(notebook.cells[0].source)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("rig.png", "![The rig](rig.png)", "image/png"),
        ("my rig.png", "![The rig](my%20rig.png)", "image/png"),
        ("my rig.jpg", 'See ![](<my rig.jpg> "A title") here.', "image/jpeg"),
        ("rig (2).png", "![The rig](rig%20(2).png)", "image/png"),
        ("rig.svg", "![The rig](rig.svg)", "image/svg+xml"),
        ("rig.png", "<img width=200 src='rig.png'>", "image/png"),
    ],
)
def test_a_picture_file_is_embedded(tmp_path, name, text, kind):
    (tmp_path / name).write_bytes(b"picture")
    assert f'src="data:{kind};base64,cGljdHVyZQ=="' in rendered(text, tmp_path)


def test_a_pasted_picture_is_embedded(tmp_path):
    page = rendered("![](attachment:a.png)", tmp_path, attachments={"a.png": {"image/png": "AAAA"}})
    assert 'src="data:image/png;base64,AAAA"' in page


@pytest.mark.parametrize("address", ["https://example.org/rig.png", "missing.png"])
def test_any_other_picture_keeps_its_address(tmp_path, address):
    assert f'src="{address}"' in rendered(f"![]({address})", tmp_path)


def test_a_photograph_that_code_shows_gets_a_png(tmp_path):
    jpeg = io.BytesIO()
    Image.new("RGB", (30, 20)).save(jpeg, "jpeg")
    shown = new_output("display_data", {"image/jpeg": base64.b64encode(jpeg.getvalue()).decode()})
    notebook = new_notebook(cells=[new_code_cell(outputs=[shown])])
    embed_pictures(notebook, tmp_path)
    png = Image.open(io.BytesIO(base64.b64decode(notebook.cells[0].outputs[0].data["image/png"])))
    assert (png.format, png.size) == ("PNG", (30, 20))
