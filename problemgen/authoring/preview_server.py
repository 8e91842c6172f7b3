"""Serving a preview to this computer alone, since it shows the answers."""

import errno
import socket
from collections.abc import Callable, Sequence

from flask import Flask, Response, request
from waitress.server import create_server

from problemgen.authoring.preview import Preview
from problemgen.bundled import TEMPLATES
from problemgen.errors import UserError
from problemgen.questions.locating import locate
from problemgen.render.html import stylesheet
from problemgen.support.languages.catalogues import find_language

_LOOPBACK = "127.0.0.1"
_POLICY = "default-src 'self'; style-src-attr 'unsafe-inline'; font-src data:; img-src data:"


def preview_app(preview: Preview) -> Flask:
    app = Flask(__name__, static_folder=TEMPLATES / "authoring" / "static", static_url_path="/static")
    # Another site could otherwise point its own name at this address and read the answers.
    app.config["TRUSTED_HOSTS"] = [_LOOPBACK, "localhost"]
    app.add_url_rule("/", "page", lambda: preview.page(request.args.get("round", 1, type=int)))
    app.add_url_rule("/stamp", "stamp", preview.stamp)
    app.add_url_rule("/findings", "findings", preview.findings)
    app.add_url_rule("/sheet.css", "css", lambda: Response(stylesheet(), mimetype="text/css"))

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update({"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"})
        return response

    return app


def preview_server(
    sources: Sequence[str], variants: int, port: int = 0, language: str | None = None
) -> tuple[Callable[[], None], str]:
    """What runs a server that is already listening, and its address. Port 0 is any that is free."""
    for source in sources:
        locate(source)
    if language:
        find_language(language)
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise UserError(f"Port {port} is in use. Leave out --port to take any that is free.") from None
    server = create_server(preview_app(Preview(sources, variants, language)), sockets=[listener], threads=8)
    return server.run, f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
