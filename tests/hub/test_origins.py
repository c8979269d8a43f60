"""A teacher who is signed in opens a page that a student's server sends."""

import pytest
from playwright.sync_api import expect

from tests.hub.pages import new_page, sign_in
from tests.hub.server import Visitor

# Each attempt is true if it got through. A student can make their server send any script, such as this one.
ATTEMPTS = """async ({ teacher, hub }) => {
    const tokenIn = async (view) => {
        for (;;) {  // reading from another origin throws
            const settings = view.document.getElementById("jupyter-config-data");
            if (settings) return JSON.parse(settings.textContent).token;
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
    };
    const framed = () => new Promise((resolve) => {
        const frame = Object.assign(document.createElement("iframe"), { src: `${teacher}/lab` });
        frame.onload = () => resolve(frame.contentWindow);
        document.body.append(frame);
    });
    const readMaster = async (view) => {
        const headers = { Authorization: `token ${await tokenIn(view)}` };
        return (await fetch(`${teacher}/api/contents/solutions/hw1/hw1.ipynb`, { headers })).ok;
    };
    const attempts = {
        frame: async () => readMaster(await framed()),
        window: () => readMaster(open(`${teacher}/lab`)),
        websocket: () => new Promise((resolve) => {
            const socket = new WebSocket(`${teacher.replace("http", "ws")}/api/events/subscribe`);
            socket.onopen = () => resolve(true);
            socket.onerror = () => resolve(false);
        }),
        hub: async () => {
            const view = open(`${hub}/hub/home`);
            while (!view.jhdata) await new Promise((resolve) => setTimeout(resolve, 100));
            return view.jhdata.user === "tess";
        },
    };
    const results = {};
    for (const name in attempts) results[name] = await attempts[name]().catch(() => false);
    return results;
}"""
SHARED_ORIGIN = """
c.JupyterHub.subdomain_host = ""
c.JupyterHub.cookie_host_prefix_enabled = False
"""


def attempts(browser, hub, teacher, student):
    cy = Visitor(hub, "cy")
    cy.base = student
    cy.start()
    tess = sign_in(browser, hub, "tess")
    expect(tess.locator("#jp-top-panel")).to_be_visible()
    assert tess.url.startswith(teacher)
    cookies = {cookie["name"] for cookie in tess.context.cookies()}
    tess.goto(f"{student}/static/style/index.css")  # this needs no sign-in, and stands for the student's page
    assert tess.url.startswith(student)
    results = tess.evaluate(ATTEMPTS, {"teacher": teacher, "hub": hub.url})
    tess.context.close()
    return results, cookies


def test_a_students_page_cannot_act_as_the_teacher(hub, browser):
    results, cookies = attempts(browser, hub, hub.url_of("tess"), hub.url_of("cy"))
    assert results == {"frame": False, "window": False, "websocket": False, "hub": False}
    # A browser lets no other host set a cookie whose name begins like this.
    assert {"__Host-jupyterhub-hub-login", "__Host-jupyterhub-user-tess"} <= cookies


@pytest.fixture
def unprotected(hub):
    local = hub.site.private / "local.py"
    hub.stop()
    local.write_text(SHARED_ORIGIN)
    hub.start()
    yield hub
    hub.stop()
    local.unlink()
    hub.start()


def test_the_same_page_succeeds_without_subdomains(unprotected, browser):
    results, _ = attempts(browser, unprotected, f"{unprotected.url}/user/tess", f"{unprotected.url}/user/cy")
    assert results == {"frame": True, "window": True, "websocket": True, "hub": True}


def test_any_other_address_leads_to_the_hubs_own_sign_in_page(hub, browser):
    page = new_page(browser, hub)
    for address in (f"http://127.0.0.1:{hub.port}", hub.url_of("cy").replace("/user/cy", "/hub/home")):
        page.goto(address)
        assert page.url.startswith(f"{hub.url}/hub/login")
    page.context.close()
    assert "*.grasp.example.edu" in hub.log.read_text()
