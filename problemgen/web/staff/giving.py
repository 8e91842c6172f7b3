"""A mark or a retyping sent from a page that may be out of date, or be sent twice."""

from dataclasses import replace

from pydantic import BaseModel
from werkzeug.exceptions import Conflict

from problemgen.course.by_hand import Group
from problemgen.course.grading.review import read_mark
from problemgen.course.grading.revisiting import retyping_behind, state_of
from problemgen.course.store.contents import Decision, Mark
from problemgen.questions.variant import Answer
from problemgen.support.counts import counted, marks_text
from problemgen.web.base import Typed
from problemgen.web.site import site
from problemgen.web.staff.common import who


class PageState(BaseModel):
    # The answer, mark and rubric that were on the page, as `state_of` gives them.
    seen: str = ""
    # On a student's page: whether the identical answers that share its mark are meant too.
    identical: bool = False


class Retyping(PageState):
    text: Typed

    def is_saved(self, mark: Mark) -> bool:
        retyping = retyping_behind(site().store, mark)
        return bool(retyping and not mark.decision and (retyping.who, retyping.typed) == (who(), self.text))


class GivenMark(PageState):
    score: Typed | float
    note: Typed = ""
    points: list[int] = []

    def read(self, answer: Answer) -> tuple[float, str, tuple[int, ...]]:
        """The mark, the comment and the rubric points. Here points are ticked, never typed as letters."""
        score, _ = read_mark(replace(answer, rubric=()), str(self.score))
        return score, self.note.strip(), tuple(p for p in range(len(answer.rubric)) if p in self.points)

    def repeats(self, group: Group) -> bool:
        """Whether the group already has just this."""
        score, note, points = self.read(group.answer)
        return all(
            mark.score is not None
            and marks_text(mark.score) == marks_text(score)
            and (note, points) == ((mark.decision.note, mark.decision.points) if mark.decision else ("", ()))
            for mark in group.marks
        )

    def is_saved(self, group: Group) -> bool:
        """Whether this marker has sent it before, in a request whose reply never reached them."""
        return bool(group.decision and group.decision.who == who() and self.repeats(group))


def check_seen(sent: PageState, group: Group) -> None:
    if sent.seen != state_of(site().store, group):
        raise clash(group.decision, group.first)


def clash(decision: Decision | None, mark: Mark | None) -> Conflict:
    if decision:
        comment = f", with the comment “{decision.note}”" if decision.note else ""
        cause = f"{_subject(decision.who)} gave this answer {counted(decision.score, 'mark')}{comment}."
    elif mark and (retyping := retyping_behind(site().store, mark)):
        cause = f"{_subject(retyping.who)} retyped this answer as “{retyping.typed}”."
    else:
        cause = "The answer, its mark or its rubric has changed since you opened it."
    return Conflict(f"{cause} What you just sent was not saved.")


def result_of(mark: Mark) -> str:
    if mark.score is None:
        return "It still needs a mark."
    return f"It now has {marks_text(mark.score)} of {marks_text(mark.available)}. {mark.reason}"


def _subject(name: str) -> str:
    return "You" if name == who() else {"instructor": "The instructor", "": "A marker"}.get(name, name)
