"""Each live demo in Pyodide, operated by hand, says and draws what the notebook's demo does."""

import html
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from grasp_edu.demos import page as demo_page
from tests.browser.publishing.hosting import DESKTOP, PHONE, middle_of, swipe
from tests.demos.live import LIVE_CALLS, in_a_notebook, lesson_demos, perform, random_gesture

GESTURES = 6
KEYS = {(-1, 0): "ArrowLeft", (1, 0): "ArrowRight", (0, 1): "ArrowUp", (0, -1): "ArrowDown"}
# This records the demos' messages to Python, and counts the replies that are still to come.
WIRETAP = """{
    Object.assign(window, { sent: [], unanswered: 0 });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (data) {
        if (data.module?.endsWith("demos.page")) sent.push(JSON.parse(data.message));
        unanswered++;
        this.addEventListener("message", (this.count ??= () => setTimeout(() => unanswered--)));
        return post.call(this, data);
    };
}"""
ON_SCREEN = """(demo) => ({
    headline: demo.querySelector(".ge-headline").textContent,
    caption: demo.querySelector(".ge-caption").textContent,
    titles: [...demo.querySelectorAll(".ge-title")].map((title) => title.textContent),
    labels: [...demo.querySelectorAll(".ge-label")].map((label) => label.textContent),
    buttons: [...demo.querySelectorAll("button")].map((button) => button.textContent),
    menus: [...demo.querySelectorAll("select")].map((menu) => menu.value),
    numbers: [...demo.querySelectorAll("[type=number]")].map((number) => number.value),
})"""
TO_THE_SCREEN = """(svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""
# Starting Python takes most of a test's time, so one page runs every demo in turn, in a copy of its own box.
PUT_IN_THE_BOX = """(call) => {
    const box = document.querySelector(".live-demo");
    window.unusedBox ??= box.cloneNode(true);
    const fresh = unusedBox.cloneNode(true);
    fresh.dataset.call = JSON.stringify(call);
    box.replaceWith(fresh);
}"""


def in_the_notebook(demo):
    frame = demo._canvas.frame
    controls = [widget for row in demo.children[:-1] for widget in row.children]
    settings = [widget for widget, one in zip(controls, demo.controls, strict=True) if not one.needs_mujoco]
    marks = [mark for scene in frame["scenes"] for mark in scene["marks"]]
    return {
        "headline": frame["headline"],
        "caption": frame["caption"],
        "titles": [scene["title"] for scene in frame["scenes"]],
        "labels": [mark["text"] for mark in marks if mark["kind"] == "Label"],
        "buttons": [widget.description for widget in controls if hasattr(widget, "click")],
        "menus": [widget.value for widget in settings if hasattr(widget, "options")],
        "numbers": [
            format(widget.value, widget.readout_format) for widget in settings if hasattr(widget, "step")
        ],
    }


def act(live, demo, gesture, by_touch):
    """Make a gesture as a reader would, with the keyboard and the mouse or a fingertip."""
    first, page = gesture[0], live.page
    if first["kind"] == "step":
        live.locator(f'[data-target="{first["target"]}"]').first.press(KEYS[tuple(first["direction"])])
    elif first["kind"] == "press":
        svg = live.locator("svg").nth(first["panel"])
        svg.evaluate("(svg) => svg.scrollIntoView({ block: 'center', behavior: 'instant' })")
        start, end = (svg.evaluate(TO_THE_SCREEN, action["at"]) for action in gesture)
        if by_touch:
            swipe(page, start, end)
        else:
            page.mouse.move(*start)
            page.mouse.down()
            page.mouse.move(*end)
            page.mouse.up()
    else:
        name = demo.controls[first["target"]].description
        if first["kind"] == "click":
            button = live.get_by_role("button", name=name)
            button.tap() if by_touch else button.click()
        elif isinstance(first["value"], str):
            live.get_by_role("combobox", name=name).select_option(first["value"])
        else:
            live.get_by_role("slider", name=name, exact=True).fill(f"{first['value']:g}")


def new_messages(page):
    page.wait_for_function("unanswered === 0", polling=20)
    return page.evaluate("sent.splice(0)")


def compare(visitor, call, by_touch):
    visitor.page.evaluate(PUT_IN_THE_BOX, call)
    live, demo, rng = visitor.run_live(), in_a_notebook(call), np.random.default_rng(0)
    assert [message["kind"] for message in new_messages(visitor.page)] == ["start"]
    seen = [live.evaluate(ON_SCREEN)]
    assert seen[0] == in_the_notebook(demo)
    assert live.evaluate("(demo) => demo.scrollWidth <= Math.min(demo.clientWidth, innerWidth)")
    for _ in range(GESTURES):
        gesture = random_gesture(demo, rng)
        act(live, demo, gesture, by_touch)
        messages = new_messages(visitor.page)
        if gesture[0]["kind"] in ("set", "click"):
            assert [{key: message[key] for key in gesture[0]} for message in messages] == gesture
        else:
            assert messages[0]["kind"] == gesture[0]["kind"]
        for message in messages:
            perform(demo, message)
        seen.append(live.evaluate(ON_SCREEN))
        assert seen[-1] == in_the_notebook(demo), (call["name"], messages)
    assert any(screen != seen[0] for screen in seen), call["name"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["by mouse", "by touch"])
def test_the_site_agrees_with_the_notebook(visit, device):
    visitor = visit("lessons/00_start.html", device, WIRETAP)
    for call in LIVE_CALLS.values():
        compare(visitor, call, by_touch=device is PHONE)


def test_each_lesson_starts_its_demos_as_its_cells_do(site):
    for lesson, call, _ in lesson_demos():
        text = html.unescape((site / f"lessons/{lesson}.html").read_text(encoding="utf-8"))
        assert (json.dumps(call) in text) == (demo_page.why_not_live(call) is None), call


def test_a_slider_takes_keys_taps_and_typed_numbers_and_squeeze_points_to_the_install(visit):
    visitor = visit("lessons/00_start.html", PHONE)
    demo = visitor.run_live()
    slider, number = demo.get_by_role("slider"), demo.get_by_role("spinbutton")
    verdict = demo.locator(".ge-headline")
    demo.evaluate("(demo) => demo.scrollIntoView({ behavior: 'instant' })")
    expect(verdict).to_be_in_viewport(ratio=0.98)
    slider.focus()
    for _ in range(30):
        visitor.page.keyboard.press("ArrowRight")
    expect(verdict).to_contain_text("Closed")
    expect(number).to_have_value("0.60")
    for typed, shown, word in [("0.5", "0.50", "Marginal"), ("99", "1.50", "Closed"), ("", "1.50", "Closed")]:
        number.fill(typed)
        number.press("Enter")
        expect(number).to_have_value(shown)
        expect(verdict).to_contain_text(word)
    slider.scroll_into_view_if_needed()
    visitor.page.touchscreen.tap(slider.bounding_box()["x"] + 4, middle_of(slider)[1])
    expect(verdict).to_contain_text("Open")

    demo.get_by_role("button", name="Squeeze").tap()
    expect(demo.locator(".ge-install")).to_contain_text("MuJoCo")
    assert "install" in demo.get_by_role("link").get_attribute("href")
    demo.get_by_role("button", name="Add finger").tap()
    expect(demo.locator(".ge-install")).to_be_empty()


def test_a_redrawn_picture_keeps_nothing_of_earlier_ones_and_a_slider_moves_while_python_is_busy(visit):
    visitor = visit("lessons/00_start.html", DESKTOP, WIRETAP)
    demo, page = visitor.run_live(), visitor.page
    slider, number = demo.get_by_role("slider"), demo.get_by_role("spinbutton")
    first = demo.locator(".ge-panels").inner_html()
    for shape, friction, is_as_at_first in [("cup", "0.9", False), ("block", "0.3", True)]:
        demo.get_by_role("combobox").select_option(shape)
        slider.fill(friction)
        new_messages(page)
        assert (demo.locator(".ge-panels").inner_html() == first) == is_as_at_first

    page.evaluate("() => { Worker.prototype.postMessage = () => {}; }")  # Python never answers again
    for keys, shown in [
        (["ArrowUp", "ArrowRight", "ArrowRight"], "0.33"),
        (["ArrowDown", "ArrowLeft"], "0.31"),
        (["End", "ArrowRight", "ArrowLeft"], "1.49"),
        (["Home", "ArrowLeft", "ArrowRight"], "0.01"),
    ]:
        for key in keys:
            slider.press(key)
        expect(number).to_have_value(shown)
        expect(slider).to_have_value(shown)
