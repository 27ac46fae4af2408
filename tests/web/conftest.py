"""The site in process (`client`), on a port (`site_url`), and in Chromium (`page`, `open_page`)."""

import re
import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from fastapi.testclient import TestClient
from isaview.web.app import create_app
from isaview.web.settings import Settings
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=15_000)


@contextmanager
def _serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def app(private_cache):
    return create_app(Settings.from_environment())


@pytest.fixture(scope="session")
def client(app):
    return TestClient(app)


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def site_url(app):
    with _serving(app) as url:
        yield url


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other tests may need
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, site_url):
    """Makes pages with Playwright's context options. A console error or a request to another origin fails the test."""
    contexts, faults = [], []

    def new_page(base_url=site_url, may_lose_requests=False, **options):
        options.setdefault("viewport", {"width": 1440, "height": 1000})
        context = browser.new_context(base_url=base_url, permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()

        def is_own_status(message):  # Chromium logs a page's own 400 or 404, which tests ask for on purpose
            return "status of 4" in message.text and message.location["url"].partition("#")[0] in navigations

        def is_expected(message):
            return is_own_status(message) or (may_lose_requests and re.search("Failed to (load|fetch)", message.text))

        navigations = set()
        page.on("request", lambda r: r.is_navigation_request() and navigations.add(r.url))
        page.on("request", lambda r: r.url.startswith(base_url) or faults.append(f"left the site: {r.url}"))
        page.on("console", lambda m: m.type == "error" and not is_expected(m) and faults.append(m.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
