"""The class server's pages, in Chromium."""


def new_page(browser, hub):
    """A browser of its own, which can reach only this machine."""
    page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
    page.set_default_timeout(150_000)
    page.context.route(
        lambda url: url.startswith("http") and not hub.serves(url) and "//127.0.0.1:" not in url[:17],
        lambda route: route.abort(),
    )
    return page


def sign_in(browser, hub, login, typed=None):
    page = new_page(browser, hub)
    page.goto(hub.url)
    page.get_by_label("Username").fill(typed or login)
    page.get_by_label("Password").fill(hub.password(login))
    page.get_by_role("button", name="Sign in").click()
    return page
