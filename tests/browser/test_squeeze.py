import re

import pytest
from playwright.sync_api import expect


def test_squeeze_plays_an_open_grasp_and_then_a_closed_one(playground):
    demo = playground.demo()
    verdict, clock = demo.locator(".ge-headline"), demo.locator(".ge-title").first
    play = demo.locator(".widget-play button").first

    def enter(slider, value):
        readout = demo.locator(".widget-slider", has_text=slider).locator(".widget-readout")
        readout.fill(value)
        readout.press("Enter")

    expect(verdict).to_contain_text("Open")
    demo.get_by_role("button", name="Squeeze").click()
    expect(verdict).to_contain_text(re.compile("What happens next|Reseats"))
    play.click()  # pause
    # A frame that was still on its way would move the slider again after 0 had been typed.
    assert any(playground.run_code("print(playground.film.playing)") == "False\n" for _ in range(1000))
    expect(play.locator(".fa-play")).to_have_count(1)
    enter("Scrub", "0")
    expect(clock).to_have_text("t = 0.00 s")
    expect(verdict).to_contain_text("What happens next")
    play.click()
    expect(verdict).to_contain_text("Reseats")
    expect(demo.locator(".ge-caption")).to_contain_text("turns by 12°")

    enter("Friction", "0.6")
    expect(verdict).to_contain_text("Closed")
    demo.get_by_role("button", name="Squeeze").click()
    expect(verdict).to_contain_text("Holds")
    demo.get_by_role("button", name="Back").click()
    expect(verdict).to_contain_text("Closed")


def test_tab_to_a_finger_brings_the_verdict_into_view(playground):
    demo = playground.demo()
    finger, words = demo.locator('[data-target="finger 0"]'), demo.locator(".ge-words")
    demo.locator(".widget-readout").last.focus()
    finger.evaluate("(finger) => finger.scrollIntoView({ block: 'end' })")
    expect(words).not_to_be_in_viewport()
    playground.page.keyboard.press("Tab")
    expect(finger).to_be_focused()
    expect(words).to_be_in_viewport(ratio=0.98)
    expect(finger).to_be_in_viewport(ratio=0.98)


@pytest.mark.sweep
def test_balanced_pushes_hold_a_grasp_that_equal_pushes_move(playground):
    demo = playground.demo()
    verdict = demo.locator(".ge-headline")
    playground.run_code(
        "block = shapes.rectangle(0.08, 0.06);"
        "playground.positions = block.locate([(-0.04, 0.018), (0.04, 0.005), (0.026, 0.03)]).tolist();"
        "playground.friction.value = 0.5"
    )
    expect(verdict).to_contain_text("Closed")
    demo.get_by_role("button", name="Squeeze").click()
    expect(demo.locator(".ge-caption")).to_contain_text("Set Pushes to “balanced”")
    demo.get_by_label("Pushes").select_option("balanced")
    demo.get_by_role("button", name="Squeeze").click()
    expect(verdict).to_contain_text("Holds")
