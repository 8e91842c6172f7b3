"""The site for one assignment. It has no practice routes, which would give its keys away."""

from flask import Flask

from problemgen.web.base import new_app, page
from problemgen.web.site import Site
from problemgen.web.staff import desk, queue
from problemgen.web.student import sheet_pages, uploading


def assignment_app(site: Site) -> Flask:
    app = new_app(site.layout)
    app.extensions["problemgen"] = site
    for routes in (sheet_pages.routes, uploading.routes, desk.routes, queue.routes):
        app.register_blueprint(routes)
    app.add_url_rule("/", view_func=_front_door)
    return app


def _front_door() -> str:
    advice = "Your instructor sends each student one."
    return page("error.html", title="Use your own link", message=advice, home=None, retries=False)
