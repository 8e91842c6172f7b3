"""The site for one assignment. It has no practice routes, which would give its keys away."""

from flask import Flask

from problemgen.support.translation import gettext
from problemgen.web.base import new_app, page
from problemgen.web.site import Site
from problemgen.web.staff import crop_pages, desk, queue, rubric_pages, scan_pages, scan_views, student_record
from problemgen.web.student import photographing, sheet_pages, uploading


def assignment_app(site: Site) -> Flask:
    app = new_app(site.layout)
    app.extensions["problemgen"] = site
    for pages in (
        sheet_pages,
        uploading,
        photographing,
        desk,
        student_record,
        queue,
        rubric_pages,
        crop_pages,
        scan_pages,
        scan_views,
    ):
        app.register_blueprint(pages.routes)
    app.add_url_rule("/", view_func=_front_door)
    return app


def _front_door() -> str:
    advice = gettext("Your instructor sends each student one.")
    return page("error.html", title=gettext("Use your own link"), message=advice, home=None, retries=False)
