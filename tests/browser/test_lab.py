import pytest
from playwright.sync_api import expect

from tests.cases import ROOT


def complaints(tab):
    return [out for out in tab.outputs() if out["output_type"] == "error" or out.get("name") == "stderr"]


def test_a_student_makes_the_block_hold(open_tab):
    tab = open_tab()
    assert tab.page.evaluate("jupyterapp.shell.currentWidget.context.path") == "lessons/00_start.ipynb"
    expect(tab.page.locator(".lm-MenuBar-item", has_text="Nbgrader")).to_have_count(0)
    tab.run_all()
    assert complaints(tab) == []
    demo = tab.demo()
    verdict, finger = demo.locator(".ge-headline"), demo.locator('[data-target="finger 1"]')
    expect(verdict).to_contain_text("Open")

    tab.drag(finger, 0, 110)
    expect(verdict).to_contain_text("Closed")
    assert tab.run_code("print(ge.force_closure(playground.grasp).status)") == "closed\n"

    for _ in range(20):
        tab.page.keyboard.press("ArrowUp")
    expect(verdict).to_contain_text("Open")
    expect(finger).to_be_focused()

    hull = demo.locator('[data-target="hull"]')
    tab.drag(hull, 80, 0)
    assert float(tab.run_code("print(playground.view.yaw)")) < 0.4

    demo.get_by_role("button", name="Add finger").click()
    expect(demo.locator(".ge-handle")).to_have_count(3)

    tab.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(demo.locator(".ge-canvas")).to_have_css("background-color", "rgb(22, 22, 22)")
    tab.command("apputils:change-theme", {"theme": "JupyterLab Light"})


def test_a_demo_keeps_the_focus_until_the_reader_leaves_it(playground):
    tab = playground
    demo = tab.demo()
    finger, cell = demo.locator('[data-target="finger 0"]'), tab.page.locator(".jp-Cell:has(.ge-demo)")
    finger.focus()
    cell.evaluate("(cell) => cell.focus()")  # as JupyterLab does once it has drawn the last cell
    expect(finger).to_be_focused()
    # JupyterLab moves no focus on a click on the active cell's prompt, but the demo must now let it go.
    cell.locator(".jp-InputPrompt").click()
    cell.evaluate("(cell) => cell.focus()")
    expect(cell).to_be_focused()
    demo.get_by_role("combobox").first.focus()
    tab.page.keyboard.press("Shift+Tab")
    expect(demo.locator(":focus")).to_have_count(0)


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", sorted(ROOT.glob("lessons/*.ipynb"))[1:], ids=lambda path: path.stem)
def test_every_demo_fits_a_projector_and_answers_the_keyboard(open_tab, lesson):
    tab = open_tab(f"lessons/{lesson.name}")
    tab.run_all()
    outputs = tab.outputs()
    assert complaints(tab) == []
    count = sum("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
    assert count
    for number in range(count):
        demo = tab.demo(number)
        assert demo.bounding_box()["height"] < 590
        panels = demo.locator(".ge-panels")
        before = panels.inner_html()
        demo.locator(".noUi-handle, [data-target]").first.focus()
        for key in ("ArrowRight", "ArrowUp"):
            tab.page.keyboard.press(key)
        expect(panels).not_to_have_js_property("innerHTML", before)
        expect(demo.locator(".ge-headline")).not_to_contain_text("did not work")


def test_progress_runs_in_jupyterlabs_own_terminal(open_tab):
    tab = open_tab("lessons/00_start.ipynb")
    tab.page.evaluate(
        """async () => {
            const terminal = await jupyterapp.serviceManager.terminals.startNew({ cwd: "lessons" });
            window.heard = "";
            terminal.messageReceived.connect((_, message) => (heard += message.content.join("")));
            terminal.send({ type: "stdin", content: ["grasp-edu progress; echo status $?\\r"] });
        }"""
    )
    tab.wait_for(r"/status \d/.test(heard)")
    assert "hw6   not started" in tab.page.evaluate("heard")
