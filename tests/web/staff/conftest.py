import pytest

from problemgen.course.access import link_for
from tests.course.classroom import hand_in, right


@pytest.fixture
def prose(store):
    """Three students have every machine mark. The first two gave the same prose, and the fourth is absent."""
    for id, text in (("001", "Twice it"), ("002", "Twice it"), ("003", "Luck")):
        hand_in(store, id, right(store, id) | {"3a_why": text})


@pytest.fixture
def sam(server, store, visit, prose):
    """An assistant at the answer that two students gave."""
    page = visit(
        f"{server.url.rstrip('/')}/d/{link_for(store, 'assistant', 'Sam').token}/marking/3a_why/list"
    )
    with page.expect_event("load"):
        page.get_by_role("link", name="Waiting").first.click()
    return page
