"""A demo under a finger, a mouse and a keyboard, on a tablet."""

import math

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import Tab, middle, write_notebook
from tests.cases import sweep

CELLS = [
    new_markdown_cell("Room to scroll.\n\n" * 30),
    new_code_cell("from grasp_edu import demos\nflat = demos.Playground()\nflat"),
    new_code_cell("space = demos.SpaceDemo()\nspace"),
    new_markdown_cell("Room to scroll.\n\n" * 30),
]
EVERY_PART = pytest.mark.parametrize(
    "part", ['[data-target="finger 0"]', '[data-target="hull"]', ".noUi-handle"]
)


@pytest.fixture(scope="module")
def tab(browser, server, course):
    write_notebook(course / "tablet.ipynb", CELLS)
    tab = Tab(browser, server, "tablet.ipynb", viewport={"width": 768, "height": 1024}, has_touch=True)
    tab.run_all()
    yield tab
    tab.close()
    assert tab.problems == []


def wait_until_at(handle, x, y, within):
    handle.page.wait_for_function(
        """([handle, x, y, within]) => {
            const box = handle.getBoundingClientRect();
            return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < within;
        }""",
        arg=[handle.element_handle(), x, y, within],
    )


def test_pictures_keep_a_readable_size(tab):
    for number in (0, 1):
        for panel in tab.demo(number).locator(".ge-panel svg").all():
            assert panel.evaluate("(svg) => svg.getScreenCTM().a") > 0.65


def test_a_touch_takes_a_finger_all_the_way_and_the_page_stays_put(tab):
    demo = tab.demo()
    finger, top = demo.locator('[data-target="finger 1"]'), demo.bounding_box()["y"]
    x, y = middle(finger)
    tab.swipe(x + 20, y, 0, 70)  # a fingertip need not land on the disc
    wait_until_at(finger, x, y + 70, within=4)
    assert demo.bounding_box()["y"] == top


def test_a_touch_just_beside_a_sliders_knob_takes_it_to_the_end(tab):
    demo = tab.demo()
    knob, readout = demo.locator(".noUi-handle").first, demo.locator(".widget-readout").first
    x, y = middle(knob)
    tab.swipe(x, y + 12, 140, 30)
    expect(readout).to_have_text("1.50")
    readout.fill("0.3")
    readout.press("Enter")


def test_a_touch_on_the_background_scrolls_the_page(tab):
    demo = tab.demo()
    panel = demo.locator(".ge-panel svg").first
    box = panel.bounding_box()
    tab.swipe(box["x"] + box["width"] / 2, box["y"] + 20, 0, 120)
    tab.page.wait_for_function(
        "([panel, top]) => panel.getBoundingClientRect().y > top + 60", arg=[panel.element_handle(), box["y"]]
    )


@EVERY_PART
def test_after_a_drag_the_arrows_stay_with_the_demo(tab, part):
    demo = tab.demo()
    element, panels = demo.locator(part).first, demo.locator(".ge-panels")
    tab.drag(element, 0, -10)
    active_cell = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    before = tab.page.evaluate(active_cell)
    for key in ("ArrowUp", "ArrowDown", "ArrowDown"):
        tab.run_code("")  # the kernel has answered all that came before
        picture = panels.inner_html()
        tab.page.keyboard.press(key)
        expect(panels).not_to_have_js_property("innerHTML", picture)
        assert tab.page.evaluate(active_cell) == before
    expect(element).to_be_focused()


@pytest.mark.parametrize("width", [820, 768])
def test_a_tap_on_the_leftmost_button_presses_it(tab, width):
    tab.page.set_viewport_size({"width": width, "height": 1024})
    demo = tab.demo()
    for label, next_label in [("Squeeze", "Back"), ("Back", "Squeeze")]:
        tab.page.touchscreen.tap(*middle(demo.get_by_role("button", name=label)))
        expect(demo.get_by_role("button", name=next_label)).to_be_visible()


@pytest.mark.parametrize("number", [0, 1])
def test_a_menu_gets_the_arrows(tab, number):
    menu = tab.demo(number).locator("select").first
    first = menu.evaluate("(menu) => menu.selectedIndex")
    menu.focus()
    for key, index in [("ArrowDown", first + 1), ("ArrowUp", first)]:
        tab.page.keyboard.press(key)
        expect(menu).to_have_js_property("selectedIndex", index)
        expect(menu).to_be_focused()
        tab.run_code("")  # the kernel has answered all that came before


@pytest.mark.parametrize("part", ["select", "button", ".noUi-handle", '[data-target="finger 0"]'])
def test_d_d_in_a_demo_deletes_no_cell(tab, part):
    element = tab.demo().locator(part).first
    element.focus()
    tab.page.keyboard.type("dd")
    assert tab.page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == len(CELLS)
    expect(element).to_be_focused()
    tab.demo().get_by_label("Shape").select_option("block")  # in the menu, d chose the disc


def test_ctrl_s_in_a_menu_saves(tab, course):
    tab.demo().locator("select").first.focus()
    tab.page.evaluate("jupyterapp.shell.currentWidget.model.setMetadata('focused', 'menu')")
    with tab.page.expect_response(lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url):
        tab.page.keyboard.press("ControlOrMeta+s")
    assert nbformat.read(course / "tablet.ipynb", 4).metadata.focused == "menu"


@EVERY_PART
def test_after_a_drag_ctrl_s_saves(tab, course, part):
    tab.drag(tab.demo().locator(part).first, -10, -10)
    tab.page.evaluate("(part) => jupyterapp.shell.currentWidget.model.setMetadata('dragged', part)", part)
    with tab.page.expect_response(lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url):
        tab.page.keyboard.press("ControlOrMeta+s")
    assert nbformat.read(course / "tablet.ipynb", 4).metadata.dragged == part


@pytest.mark.parametrize("solid", sweep(["box", "sphere", "cylinder"], keep="box"))
def test_a_finger_in_space_stays_under_the_pointer(tab, solid):
    demo = tab.demo(1)
    for name, view in [("finger 1", (1.1, 0.3)), ("finger 0", (2.4, -0.9))]:
        picture = demo.locator(".ge-panels").inner_html()
        tab.run_code(f"space.view.yaw, space.view.pitch = {view}")
        tab.run_code(f"space.solid_menu.value = {solid!r}; space.update()")
        expect(demo.locator(".ge-panels")).not_to_have_js_property("innerHTML", picture)
        finger = demo.locator(f'[data-target="{name}"]')
        (x, y), (goal_x, goal_y) = middle(finger), middle(demo.locator("svg"))
        goal_x, goal_y = goal_x + math.copysign(30, goal_x - x), goal_y + 25
        tab.drag(finger, goal_x - x, goal_y - y)
        # At an edge, the disc moves aside by less than its own radius.
        wait_until_at(finger, goal_x, goal_y, within=9)
