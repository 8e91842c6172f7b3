"""How waitress's work is shared out, so that saves and previews never wait behind pages, PDFs or marking."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher, WSGITask

from problemgen.course.store.database import now
from problemgen.web.base import ARRIVED, log

Transaction = Callable[[], AbstractContextManager[None]]
_Reply = tuple[str, list[tuple[str, str]], bytes]

_THREADS = 8
# Short previews share one thread: a second spent more time handing over the interpreter than it saved.
_SHORT_BYTES = 400
# Few enough that the first of them is soon answered, and that the command line gets its turn to write.
_SAVES_PER_COMMIT = 50
# A round of the main loop looks at every connection, so it is worth letting events gather.
_NAP_SECONDS = 0.003
_PREPARED = "problemgen.prepared"


def run(app: WSGIApplication, writing: Transaction | None, **settings: Any) -> None:
    """Until interrupted. `writing` is the transaction that saves share, if there are any."""
    sockets: dict[int, Any] = {}
    lanes: Any = _Lanes(app, writing)
    server: Any = create_server(_replaying(app), map=sockets, _dispatcher=lanes, **settings)
    server.channel_class = _Connection
    with suppress(KeyboardInterrupt):
        while True:
            before = len(sockets)
            wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)
            # A round accepts only one connection, and more may be waiting.
            if len(sockets) <= before:
                time.sleep(_NAP_SECONDS)
    lanes.shutdown()


def _replaying(app: WSGIApplication) -> WSGIApplication:
    """A save that was made in a shared commit has its reply ready."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (reply := environ.get(_PREPARED)):
            return app(environ, start_response)
        status, headers, body = reply
        start_response(status, headers)
        return [body]

    return answer


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environ: Any = super().get_environment()
        environ.update(self.request.extras)  # type: ignore[attr-defined]
        return environ


class _Connection(HTTPChannel):
    task_class = _Task

    def writable(self) -> bool:
        """Not while a worker is sending: the main loop would spin, and starve that worker."""
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True


def _send(connection: HTTPChannel) -> None:
    try:
        connection.service()
    except Exception:
        # Every later save needs this thread.
        log.exception("A save was made, but its reply could not be sent")


class _Lanes:
    """Saves that wait together are committed together, and none is answered before that commit."""

    def __init__(self, app: WSGIApplication, writing: Transaction | None) -> None:
        self._app = app
        self._others, self._previews = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._others.set_thread_count(_THREADS)
        self._previews.set_thread_count(1)
        # None ends the thread.
        self._saves: SimpleQueue[Any] = SimpleQueue()
        self._saver = writing and Thread(target=self._keep_saving, args=[writing], daemon=True)
        if self._saver:
            self._saver.start()

    def add_task(self, connection: Any) -> None:
        request = connection.requests[0]
        # Time spent in a queue must not make an answer late.
        request.extras = {ARRIVED: now()}
        # Replies pile up on a connection that does not read them, and would block a lane that all share.
        is_plain_post = not request.error and request.command == "POST" and not connection.total_outbufs_len
        action = request.path.rpartition("/")[2] if is_plain_post and self._saver else ""
        if action == "save":
            self._saves.put(connection)
        elif action == "read" and not request.chunked and request.content_length <= _SHORT_BYTES:
            self._previews.add_task(connection)
        else:
            self._others.add_task(connection)

    def shutdown(self) -> None:
        if self._saver:
            self._saves.put(None)
            self._saver.join()
        self._previews.shutdown()
        self._others.shutdown()

    def _keep_saving(self, writing: Transaction) -> None:
        while True:
            batch = [self._saves.get()]
            with suppress(Empty):
                while len(batch) < _SAVES_PER_COMMIT:
                    batch.append(self._saves.get_nowait())
            if connections := [connection for connection in batch if connection is not None]:
                self._save_together(connections, writing)
            if None in batch:
                return

    def _save_together(self, connections: list[Any], writing: Transaction) -> None:
        try:
            with writing():
                replies = [self._prepare(connection) for connection in connections]
        except Exception:
            # Nothing was kept. Each now runs alone, and succeeds or fails by itself.
            for connection in connections:
                connection.requests[0].get_body_stream().seek(0)
                self._others.add_task(connection)
            return
        for connection, reply in zip(connections, replies, strict=True):
            connection.requests[0].extras[_PREPARED] = reply
            if len(connection.requests) == 1:
                _send(connection)
            else:
                self._others.add_task(connection)

    def _prepare(self, connection: Any) -> _Reply:
        started: list[Any] = []
        start: Any = lambda status, headers: started.extend((status, headers))  # noqa: E731
        body = b"".join(self._app(_Task(connection, connection.requests[0]).get_environment(), start))
        status, headers = started
        if status.startswith("5"):
            raise RuntimeError("A save failed, perhaps half way through.")
        return status, headers, body
