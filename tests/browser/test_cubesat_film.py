import pytest
from playwright.sync_api import expect

# The headline says this only while the film plays, so a test that polled for it could miss it.
NOTE_CLOSING = """(headline) => {
    window.saidClosing = false;
    new MutationObserver(() => (window.saidClosing ||= headline.textContent.includes("Closing")))
        .observe(headline, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.sweep
def test_a_miss_and_then_a_catch_are_played(open_tab):
    tab = open_tab("lessons/13_cubesat_when.ipynb")
    tab.run_all()
    demo = tab.demo()
    verdict, play = demo.locator(".ge-headline"), demo.locator(".widget-play button").first
    for closing_time, ending in [("1", "Missed"), ("0.35", "Caught.")]:
        readout = demo.locator(".widget-slider", has_text="Closing time").locator(".widget-readout")
        readout.fill(closing_time)
        readout.press("Enter")
        expect(verdict).to_contain_text(ending)
        verdict.evaluate(NOTE_CLOSING)
        play.click()
        tab.wait_for("window.saidClosing")
        expect(verdict).to_contain_text(ending)
        expect(play.locator(".fa-play")).to_have_count(1)
