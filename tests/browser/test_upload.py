"""An uploaded STL becomes a ranked grasp on screen, and a saved notebook keeps only a still."""

import io

import numpy as np
import pytest
import trimesh
from nbformat.v4 import new_code_cell
from PIL import Image
from playwright.sync_api import expect

from grasp_edu import shapes
from tests.browser.lab import Tab, middle, write_notebook

NOTEBOOK = "upload.ipynb"
CELLS = [new_code_cell("from grasp_edu import demos\n\ndemo = demos.PickDemo('nut')\ndemo")]


def notice_in_view(demo):
    return demo.locator(".k3d-plot").evaluate("(node) => getComputedStyle(node, '::before').content")


def wait_for_new_gripper(page, view, old):
    """Wait until the 3-D view has a good deal of the best grippers' blue where ``old`` has none."""
    for _ in range(60):
        red, green, blue = np.asarray(Image.open(io.BytesIO(view.screenshot())).convert("RGB")).astype(int).T
        # Cropped, since the view's size can differ by a pixel between two screenshots.
        is_blue = ((blue > red + 60) & (green > red + 30))[:360, :360]
        if (is_blue & ~old).mean() > 0.004:
            return is_blue
        page.wait_for_timeout(250)
    pytest.fail("The 3-D view never showed the new gripper.")


def test_an_uploaded_stl_is_ranked_clicked_and_saved_as_a_still(open_tab, course, tmp_path):
    write_notebook(course / NOTEBOOK, CELLS)
    # Spaces take this text STL past the 10 MiB that one message can carry.
    file = tmp_path / "<b>bottle.stl"
    bottle = shapes.parts.bottle()
    text = trimesh.Trimesh(1000 * bottle.vertices, bottle.faces).export(file_type="stl_ascii")
    file.write_text(text.replace("endloop", "endloop" + " " * 12_000))
    assert file.stat().st_size > 10 * 2**20

    tab = open_tab(NOTEBOOK)
    tab.run_all()
    page, demo = tab.page, tab.demo()
    headline, view = demo.locator(".ge-headline"), demo.locator(".k3d-target canvas").first
    blue = wait_for_new_gripper(page, view, np.False_)
    assert "WebGL" not in notice_in_view(demo)
    with page.expect_file_chooser() as chooser:
        demo.get_by_role("button", name="Upload a part").click()
    chooser.value.set_files(file)
    expect(headline).to_have_text("<b>bottle.stl states no units.")
    demo.get_by_label("Units").select_option(label="mm: 66 × 66 × 180 mm")
    expect(headline).to_contain_text("Pose 1 of 30: score")
    blue = wait_for_new_gripper(page, view, blue)

    page.mouse.click(*middle(view))
    expect(headline).to_contain_text("Pose 1 of 9 at")
    contact = tab.run_code("print(*demo.picks.grasp.points[0, 0])")
    x, y, z = map(float, contact.split())
    assert (np.hypot(x, y), z) == pytest.approx((0.033, 0.09), abs=0.01)
    assert y < 0 < x  # the side that faces the viewer
    wait_for_new_gripper(page, view, blue)
    page.mouse.move(0, 0)
    demo.locator(".ge-handle").press("ArrowRight")
    expect(headline).to_contain_text("Pose 2 of 9 at")

    tab.command("docmanager:save")
    assert (course / NOTEBOOK).stat().st_size < 100_000
    tab.switch_to(NOTEBOOK)
    expect(tab.demo().locator("img")).to_be_visible()
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


@pytest.mark.sweep
def test_a_drawing_is_given_a_thickness_and_is_still_there_in_a_new_kernel(open_tab, course, tmp_path):
    cells = [new_code_cell(CELLS[0].source.replace("nut", "cone"))]
    for name in ("drawing.ipynb", "next_week.ipynb"):
        write_notebook(course / name, cells)
    file = tmp_path / "square.svg"
    file.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="30mm" viewBox="0 0 30 30">'
        '<rect x="5" y="5" width="20" height="20"/></svg>'
    )
    tab = open_tab("drawing.ipynb")
    tab.run_all()
    page, demo = tab.page, tab.demo()
    headline = demo.locator(".ge-headline")
    with page.expect_file_chooser() as chooser:
        demo.get_by_role("button", name="Upload a part").click()
    chooser.value.set_files(file)
    expect(headline).to_contain_text("How thick is the part?")
    demo.locator(".noUi-handle").first.press("ArrowRight")
    assert tab.run_code("print(demo.friction.value > 0.5)") == "True\n"
    expect(headline).to_contain_text("How thick is the part?")
    demo.get_by_label("Thickness").fill("20")
    demo.get_by_label("Thickness").press("Enter")
    expect(headline).to_contain_text("Pose 1 of 30")
    wait_for_new_gripper(page, demo.locator(".k3d-target canvas").first, np.False_)

    later = open_tab("next_week.ipynb")
    later.run_all()
    expect(later.demo().locator(".ge-caption")).to_contain_text("square.svg")
    assert later.run_code("print(*(1000 * demo.part.extents).round())") == "20.0 20.0 20.0\n"


def test_a_browser_without_webgl_is_told_why_it_shows_no_part(browser, server, course):
    write_notebook(course / "no_webgl.ipynb", CELLS)
    tab = Tab(browser, server, "no_webgl.ipynb")
    tab.page.evaluate(
        """() => {
            const usual = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
                return kind.includes("webgl") ? null : usual.call(this, kind, options);
            };
        }"""
    )
    tab.run_all()
    demo = tab.demo()
    expect(demo.locator(".k3d-plot > div > div")).to_be_attached()
    notice = notice_in_view(demo)
    assert "has no WebGL" in notice
    advice = notice.partition("draw a pose with ")[2].removesuffix('."')
    assert tab.run_code(f"from grasp_edu import plots; print(type({advice}).__name__)") == "Scene\n"
    tab.close()
