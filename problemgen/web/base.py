"""What every site has: templates, static files, protective headers and error pages."""

import logging
import mimetypes
import re
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import (
    Flask,
    Response,
    current_app,
    jsonify,
    render_template,
    request,
    send_file,
    send_from_directory,
    url_for,
)
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    HTTPException,
    InternalServerError,
    NotFound,
    RequestEntityTooLarge,
    UnsupportedMediaType,
)

from problemgen.bundled import TEMPLATES
from problemgen.render import html
from problemgen.render.documents import Layout
from problemgen.render.templating import DIALECT, FILTERS
from problemgen.support.translation import Language, gettext, speaking
from problemgen.web import fragments, limits

Body = TypeVar("Body", bound=BaseModel)
Typed = Annotated[str, Field(max_length=limits.ANSWER_CHARACTERS)]

log = logging.getLogger("problemgen.web")

NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    # Formulas are set on the baseline by a style attribute.
    "Content-Security-Policy": f"{NOTHING_ELSE}; script-src 'self'; connect-src 'self'; "
    "font-src 'self' data:; img-src 'self' data:; style-src 'self'; style-src-attr 'unsafe-inline'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# No form can send these, and another site's script would need a permission that is never given.
_POSTED_TYPES = ("application/json", "application/pdf", "application/octet-stream")
_DAY = 86_400
_UNDER_A_LINK = re.compile(r"(/[sd]/[\w-]+/).+")


class Answers(BaseModel):
    answers: dict[str, Typed]


class _App(Flask):
    """Answers every request in one language, whichever thread takes it."""

    def __init__(self, language: Language) -> None:
        folder = TEMPLATES / "web"
        super().__init__("problemgen.web", template_folder=folder, static_folder=folder / "static")
        self._language = language

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(self._language):
            return super().wsgi_app(environ, start_response)


def new_app(layout: Layout) -> Flask:
    # Windows may have been told otherwise, and browsers refuse a module of any other type.
    mimetypes.add_type("text/javascript", ".js")
    app = _App(layout.language)
    app.jinja_options = dict(DIALECT)
    app.jinja_env.globals |= fragments.helpers(layout)
    app.jinja_env.filters |= FILTERS
    with speaking(layout.language):
        app.add_url_rule("/sheet.css", "sheet_css", partial(_css, html.stylesheet("fonts", layout.templates)))
        app.add_url_rule("/custom.css", "custom_css", partial(_css, html.custom_stylesheet(layout.templates)))
    app.add_url_rule("/fonts/<name>", "font", _font)
    app.before_request(_refuse_forgeries)
    app.after_request(_protect)
    app.register_error_handler(HTTPException, refusal)
    app.register_error_handler(Exception, _failure)
    return app


def page(template: str, **values: Any) -> str:
    return html.share_glyphs(render_template(template, **values))


def posted(shape: type[Body]) -> Body:
    if (request.content_length or 0) > limits.JSON_BYTES:
        raise RequestEntityTooLarge(
            gettext("A request may hold up to {most:,} bytes.", most=limits.JSON_BYTES)
        )
    try:
        return shape.model_validate_json(request.get_data())
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join(filter(None, [" ".join(map(str, first["loc"]))[:100], first["msg"]]))
        raise BadRequest(gettext("The request cannot be used ({fault}).", fault=fault)) from None


def units() -> float:
    """What this request costs of a visitor's allowance. A PDF is charged for separately."""
    if not request.is_json:
        return 1
    return 1 + min(request.content_length or 0, limits.JSON_BYTES) / limits.BYTES_PER_UNIT


def download(data: bytes, name: str) -> Response:
    response = send_file(BytesIO(data), download_name=name, as_attachment=True)
    response.headers["Cache-Control"] = "no-store"
    return response


def refusal(error: HTTPException) -> Response:
    message = error.description
    if message == NotFound.description:
        message = gettext("There is nothing at this address. Check that you have the whole link.")
    elif message == type(error).description:
        message = gettext("The server cannot take this request (error {code}).", code=error.code)
    if request.method == "POST" or request.accept_mimetypes.best == "application/json":
        response = jsonify(error=message)
    else:
        response = _error_page(error, message)
    response.status_code = error.code or 500
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _error_page(error: HTTPException, message: str | None) -> Response:
    """A visitor who only has to wait is kept waiting by their browser, which costs the server no thread."""
    wait = dict(error.get_headers()).get("Retry-After")
    title = gettext("One moment") if wait else _title(error)
    body = render_template("error.html", title=title, message=message, home=_home(), retries=bool(wait))
    return Response(body, headers={"Refresh": wait} if wait else None)


def _title(error: HTTPException) -> str:
    return gettext("Not Found") if isinstance(error, NotFound) else gettext("That did not work")


def _home() -> str | None:
    """The list of questions in practice, or else the first page of the link that the visitor came by."""
    if "index" in current_app.view_functions:
        return url_for("index")
    link = _UNDER_A_LINK.fullmatch(request.path)
    return request.script_root + link[1] if link else None


def _failure(error: Exception) -> Response:
    """The error may quote a key, so the visitor never sees it. The address is secret, so is not logged."""
    log.error("%s failed", request.endpoint, exc_info=error)
    return refusal(InternalServerError(gettext("The server could not do that. Its log says why.")))


def _refuse_forgeries() -> None:
    if request.method != "POST":
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        is_own = site == "same-origin"
    else:
        is_own = not request.origin or urlsplit(request.origin).netloc == request.host
    if not is_own:
        raise Forbidden(gettext("This request came from another site."))
    if request.mimetype not in _POSTED_TYPES:
        raise UnsupportedMediaType(gettext("Send JSON or a file."))


def _protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _css(text: str) -> Response:
    response = Response(text, mimetype="text/css", headers={"Cache-Control": "no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response


def _font(name: str) -> Response:
    return send_from_directory(TEMPLATES / "fonts", name, max_age=_DAY)
