"""The instructor's pages for the whole class: its standing, held work, release, links and the report."""

from typing import Literal

from flask import Response, url_for
from pydantic import BaseModel

from problemgen.course import links
from problemgen.course.deadlines import days_late, describe
from problemgen.course.grading.consequences import both_sides
from problemgen.course.grading.grades import grades, write_grades
from problemgen.course.grading.marks import pending_counts, unentered_counts
from problemgen.course.handin.submissions import held, settle, undecided, work_of
from problemgen.course.paper.confirming import waiting_counts
from problemgen.course.release import closing_early, describe_release, release, withdraw
from problemgen.course.store.contents import Solutions
from problemgen.support.counts import counted
from problemgen.web.base import NOTHING_ELSE, download, page, posted
from problemgen.web.site import site
from problemgen.web.staff.common import PostedText, done, staff_routes, tabs, who
from problemgen.web.staff.forecasts import forecast_or_do

# Each is marked on trial to find what it would do to the grade. The rest are on their students' pages.
_MOST_HELD_SHOWN = 20

routes = staff_routes("desk", "instructor")


class _Release(BaseModel):
    solutions: Solutions


class _Verdict(BaseModel):
    choice: Literal["approve", "reject"]


@routes.get("/")
def overview() -> str:
    store = site().store
    deadline, behind = store.assignment().deadline, site().upkeep.is_behind()
    everyone = [] if behind else grades(store)
    sheets = store.sheets() if behind else [grade.sheet for grade in everyone]
    works = {sheet.id: work_of(store, sheet.id) for sheet in store.all_sheets()}
    unentered, waiting = {} if behind else unentered_counts(store), held(store)
    scores = [
        grade.score for grade in everyone if grade.score is not None and grade.sheet.id not in unentered
    ]
    return page(
        "desk.html",
        behind=behind,
        sheets=sheets,
        grades={grade.sheet.id: grade for grade in everyone},
        submitted={sheet.id for sheet in sheets if works[sheet.id].ordered}
        | {grade.sheet.id for grade in everyone if grade.submitted and grade.sheet.id not in unentered},
        unentered=unentered,
        pending=0 if behind else sum((*pending_counts(store).values(), *waiting_counts(store).values())),
        works=works,
        answered={
            id: sum(bool(work.answers.get(field, "").strip()) or work.has_ink(field) for field in store.boxes)
            for id, work in works.items()
        },
        late={sheet.id for sheet in sheets if days_late(deadline, sheet, works[sheet.id])},
        boxes={sheet.id: len(store.boxes_of(sheet)) for sheet in sheets},
        mean=sum(scores) / len(scores) if scores else None,
        maximum=store.maximum(),
        held=[
            (each, store.sheet(each.sheet), both_sides(store, each)) for each in waiting[:_MOST_HELD_SHOWN]
        ],
        holding=[each.sheet for each in waiting],
        latest={sheet.id for sheet in store.sheets()},
        release=describe_release(store),
        describe=describe,
    )


@routes.post("/release")
def release_results() -> Response:
    store, solutions = site().store, posted(_Release).solutions
    question = ["Show students their marks and close their sheets?"]
    if early := closing_early(store):
        question.append(f"{counted(early, 'student')} would lose the time they have left.")
    if pending := sum(grade.pending_answers for grade in grades(store)):
        question.append(f"{counted(pending, 'answer')} will show as waiting for a marker.")

    def change() -> str:
        release(store, solutions, who())
        return describe_release(store)

    return forecast_or_do(" ".join(question), change)


@routes.post("/withdraw")
def withdraw_results() -> Response:
    def change() -> str:
        withdraw(site().store, who())
        return describe_release(site().store)

    return forecast_or_do("Hide the marks again?", change)


@routes.post("/held/<int(max=1000000000):submission>")
def settle_held(submission: int) -> Response:
    store = site().store
    if posted(_Verdict).choice == "reject":
        settle(store, submission, False, who())
        return done("Rejected. It is kept, and can still be approved from the student’s page.")

    def change() -> str:
        shift = both_sides(store, undecided(store, submission)).shift
        settle(store, submission, True, who())
        return f"It counts, and the grade goes from {shift}."

    return forecast_or_do("Approve this work?", change)


@routes.get("/grades.csv")
def grades_file() -> Response:
    return download(write_grades(site().store).read_bytes(), "grades.csv")


@routes.get("/report")
def report() -> Response:
    from problemgen.course.report.page import report_html

    policy = f"{NOTHING_ELSE}; style-src 'unsafe-inline'; font-src data:; img-src data:"
    return Response(report_html(site().store, tabs()), headers={"Content-Security-Policy": policy})


@routes.get("/links/")
def links_page() -> str:
    store = site().store
    assistants = [(link.name, links.address_of(store, link)) for link in links.assistants(store)]
    return page("links.html", assistants=assistants, base=links.base_url(store))


@routes.get("/links.csv")
def links_file() -> Response:
    return download(links.mail_merge(site().store), "links.csv")


@routes.post("/links/add")
def add_assistant() -> Response:
    added = links.add_assistant(site().store, posted(PostedText).text, who())
    return done(f"Made a link for {added.name}.", url_for(".links_page"))


@routes.post("/links/revoke")
def revoke_assistant() -> Response:
    name = links.remove_assistant(site().store, posted(PostedText).text, who())
    return done(f"{name}’s link no longer works.")
