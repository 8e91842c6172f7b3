import shutil
from contextlib import ExitStack, closing

import pytest

from benchmarks.server import serving
from problemgen.course.store.assignment import Store
from problemgen.web.site import Site
from tests.course.classroom import make_class
from tests.web.visitors import Visitors


@pytest.fixture(scope="session")
def issued(tmp_path_factory):
    """Four students who all have the same variants."""
    with make_class(tmp_path_factory.mktemp("web"), variants=1) as store:
        return store.folder


@pytest.fixture
def store(issued, tmp_path):
    with Store.open(shutil.copytree(issued, tmp_path / "week1")) as store:
        yield store


@pytest.fixture
def web(store):
    with closing(Site(store)) as site:
        yield Visitors(site)


@pytest.fixture
def server(store):
    with serving(store.folder) as server:
        yield server
        assert server.log.read_text(encoding="utf-8") == ""


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile. A script error or a blocked resource fails the test."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as stack:

        def open_page(url, **options):
            context = stack.enter_context(closing(browser.new_context(**options)))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", note)
            context.on("dialog", lambda dialog: dialog.accept())
            context.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))
            page = context.new_page()
            page.goto(url)
            return page

        yield open_page
    assert not faults
