"""Saves that share a commit, on waitress's own connections."""

import json
import socket
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from http.client import HTTPResponse
from types import SimpleNamespace

import pytest
from waitress.adjustments import Adjustments

from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.web import lanes
from problemgen.web.base import ARRIVED
from problemgen.web.student import saving
from tests.web.visitors import answers, due_in

IDS = ("001", "002", "003")


@pytest.fixture
def save_together(web, store):
    """Sends three students' saves. Returns their replies, and what had been sent as the commit began."""

    def send(writing=store.writing, arrived=None):
        early, connections, clients = [], [], []

        @contextmanager
        def watched():
            with writing():
                yield
                early.extend(each.current_outbuf_count for each in connections)

        def queue(connection):
            connection.requests[0].extras = {ARRIVED: arrived or now()}

        server = SimpleNamespace(
            adj=Adjustments(), active_channels={}, add_task=queue, pull_trigger=lambda: None,
            application=lanes._replaying(web.app), server_name="localhost", effective_port=80,
        )  # fmt: skip
        with ExitStack() as stack:
            shared = lanes._Lanes(web.app, watched)
            for id in IDS:
                client, own = map(stack.enter_context, socket.socketpair())
                client.settimeout(60)
                changes = {"1a_half": {"text": id, "over": [""]}}
                body = json.dumps({"attempt": 1, "tab": "", "sequence": 1, "changes": changes})
                head = f"POST {web.student(id).root}save HTTP/1.1\r\nContent-Type: application/json\r\n"
                connections.append(lanes._Connection(server, own, ("127.0.0.1", 1), server.adj, {}))
                connections[-1].received(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
                clients.append(stack.enter_context(closing(HTTPResponse(client))))
            stack.callback(shared.shutdown)
            shared._save_together(connections, watched)
            for client in clients:
                client.begin()
            return [json.load(client) for client in clients], early

    return send


def test_no_save_is_answered_before_the_commit(save_together, store):
    replies, early = save_together()
    assert early == [0, 0, 0]
    assert [reply["saved"] for reply in replies] == [["1a_half"]] * 3
    assert [answers(store, id)["1a_half"] for id in IDS] == list(IDS)


def test_after_a_failed_commit_each_save_is_made_again(save_together, store):
    @contextmanager
    def failing():
        with store.writing():
            yield
            raise UserError("The disk is full.")

    assert [reply["saved"] for reply in save_together(failing)[0]] == [["1a_half"]] * 3
    assert [answers(store, id)["1a_half"] for id in IDS] == list(IDS)


def test_a_save_that_breaks_half_way_leaves_nothing_and_harms_no_other(save_together, store, monkeypatch):
    def append(store, sheet, *rest, real=saving.append):
        outcome = real(store, sheet, *rest)
        if sheet.student.id == "002":
            raise ValueError
        return outcome

    monkeypatch.setattr(saving, "append", append)
    assert ["saved" in reply for reply in save_together()[0]] == [True, False, True]
    assert [answers(store, id) for id in IDS] == [{"1a_half": "001"}, {}, {"1a_half": "003"}]


def test_waiting_for_the_store_does_not_make_a_save_late(save_together, store):
    due_in(store, -60)
    replies, _ = save_together(arrived=now() - timedelta(seconds=70))
    assert [reply["saved"] for reply in replies] == [["1a_half"]] * 3
