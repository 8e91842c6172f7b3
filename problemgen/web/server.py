"""Listening: a socket, waitress, and a log with no secrets in it."""

import ipaddress
import logging
import re
import select
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, request
from waitress.server import create_server
from werkzeug.exceptions import BadRequest

from problemgen.bundled import BANKS, bundled_banks
from problemgen.course import links
from problemgen.course.store.assignment import Store, is_assignment
from problemgen.errors import UserError
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Layout
from problemgen.web import limits
from problemgen.web.assignment_app import assignment_app
from problemgen.web.site import Site

Say = Callable[[str | list[str]], None]

# Within the usual limit on open files, and within what `select` can watch where there is no `poll`.
_CONNECTIONS = 900 if hasattr(select, "poll") else 500
_THREADS = 6 + limits.PDF_PLACES
_SECRET = re.compile(r"(/[sd]/)[\w-]{16,}")


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1…", super().format(record))


def serve(
    sources: Sequence[str],
    host: str,
    port: int,
    base_url: str | None,
    templates: Path | None,
    say: Say,
    language: str | None = None,
) -> None:
    """Takes work in for an assignment's folder, or offers practice on other sources, until interrupted."""
    public = None if base_url is None else links.read_base_url(base_url)
    folders = [Path(source) for source in sources if is_assignment(Path(source))]
    if folders and len(sources) > 1:
        raise UserError(f"{folders[0]} is an assignment, which is served on its own. Give it alone.")
    if folders and language:
        raise UserError(f"{folders[0]} keeps the language that it was issued in. Leave out --language.")
    with _listen(host, port) as listener:
        if not _is_loopback(listener):
            say("Warning: other computers can connect, without encryption. Put a real class behind HTTPS.")
        if folders:
            _serve_assignment(folders[0], listener, public, templates, say)
        else:
            _serve_practice(sources, listener, public or "", templates, say, language)


def _serve_assignment(
    folder: Path, listener: socket.socket, public: str | None, templates: Path | None, say: Say
) -> None:
    with Store.open(folder) as store, closing(Site(store, templates)) as site:
        app = assignment_app(site)
        links.remember(store, local=_local_url(listener), **({} if public is None else {"public": public}))
        # A service manager stops the server with SIGTERM, which must close as tidily as Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        site.upkeep.rewrite_grades_at_close()
        say(f"Serving {folder} at {_local_url(listener)}/. Press Ctrl+C to stop.")
        say(links.announce(store))
        _run(app, listener, links.addresses(store).public, limits.PHOTO_BYTES)


def _serve_practice(
    sources: Sequence[str],
    listener: socket.socket,
    public: str,
    templates: Path | None,
    say: Say,
    language: str | None,
) -> None:
    from problemgen.web.practice.question_pages import practice_app

    sections = [sources] if sources else [[str(BANKS / bank)] for bank in bundled_banks()]
    app = practice_app(
        [load_sheet(each, language=language) for each in sections], Layout(templates=templates)
    )
    if _is_loopback(listener):
        _answer_only_to(
            app, {"localhost", urlsplit(_local_url(listener)).hostname, urlsplit(public).hostname}
        )
    say(f"Practice at {public or _local_url(listener)}/. Press Ctrl+C to stop.")
    _run(app, listener, public, limits.UPLOAD_BYTES)


def _answer_only_to(app: Flask, names: set[str | None]) -> None:
    """Refuses other host names: another site could point its own at this computer and read a bank."""

    @app.before_request
    def check_host() -> None:
        if (urlsplit(f"//{request.host}").hostname or "") not in names:
            raise BadRequest("This server does not go by that name. Start it with --base-url.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise UserError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


def _is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _run(app: Flask, listener: socket.socket, public: str, largest_body: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    # It warns whenever one request waits for another.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A save lets other threads run at every query, and would otherwise wait 5 ms each time behind marking.
    sys.setswitchinterval(0.0005)
    proxy: dict[str, Any] = {}
    if public and _is_loopback(listener):
        proxy = {"trusted_proxy": listener.getsockname()[0], "trusted_proxy_headers": {"x-forwarded-for"}}
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        asyncore_use_poll=True,
        connection_limit=_CONNECTIONS,
        recv_bytes=65_536,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=largest_body + 1,
        max_request_header_size=limits.HEADER_BYTES,
        url_prefix=urlsplit(public).path,
        url_scheme=urlsplit(public).scheme or "http",
        ident="problemgen",
        **proxy,
    )
    server.run()
