"""One student's answers to one question, with what people have decided about them, become marks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from problemgen.answers.kinds.words import spelling
from problemgen.answers.records import Result, Verdict
from problemgen.course.grading.handwritten import (
    UNCONFIRMED,
    Unseen,
    mark_with_care,
    unseen_elsewhere,
    unseen_in,
)
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Decision, IssuedSheet, Mark, SetQuestion, Work
from problemgen.course.store.database import digest, dump
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.questions.files.question import parse_question
from problemgen.questions.marking.outcomes import CHECK_WORKING, MAY_FOLLOW
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Field, fields_of
from problemgen.questions.variant import Answer, Variant
from problemgen.support.messages import Message, message

# Further right answers, by answer name.
_Accepted = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Script:
    """Everything about one sheet that its marks depend on."""

    sheet: IssuedSheet
    work: Work
    # By field and original text.
    retyped: dict[tuple[str, str], str]
    # By field, each with its basis.
    decisions: dict[str, tuple[str, Decision]]
    # Its boxes on paper, by field.
    written: dict[str, WrittenBox]
    # Some box is empty, and some side has writing outside its boxes.
    may_answer_elsewhere: bool

    @property
    def handed_in(self) -> bool:
        return bool(self.work.ordered or self.decisions or self.retyped)


def script_of(store: Store, sheet: int) -> Script:
    by_hand, work = store.hand_marks, work_of(store, sheet)
    boxes = store.scans.boxes(ink.box for ink in work.boxes.values()) if work.boxes else {}
    written = {box.field: box for box in boxes.values()}
    elsewhere = any(box.blank for box in written.values()) and bool(store.scans.with_loose_ink(sheet))
    return Script(
        store.sheet(sheet), work, by_hand.retyped(sheet), by_hand.decisions(sheet), written, elsewhere
    )


class _Reply(NamedTuple):
    """What one box holds, before it is marked."""

    field: str
    answer: Answer
    typed: str
    retyped: str | None
    # How the text was damaged on its way here, if it was.
    damage: Message | None
    # No submission had a place for it.
    awaited: bool
    unseen: Unseen | None

    @property
    def text(self) -> str:
        return self.typed if self.retyped is None else self.retyped


class Judge:
    """Marks one question against a pool of variants: those in the store, or corrected ones in a preview."""

    def __init__(self, question: SetQuestion, pool: Mapping[int, Variant]) -> None:
        self.number = question.number
        self.pool = pool
        self.revision = question.revision
        parse = partial(parse_question, question.source, question.id, question.path, question.companions)
        self._marker = QuestionMarker(cache(parse), list(pool.values()))
        self._keys: Callable[[int], dict[str, str]] = cache(
            lambda id: {answer.name: _key_digest(question.number, id, answer) for answer in pool[id].answers}
        )

    def marks(self, store: Store, script: Script, earlier: Sequence[Mark] = ()) -> list[Mark]:
        """The results in `earlier` are kept if only a person's decisions have changed since."""
        id = script.sheet.variants[self.number - 1]
        replies = [_reply(script, field) for field in fields_of(self.number, self.pool[id])]
        results, inputs = self._results(id, script, replies, store.hand_marks.accepted(id), earlier)
        marks = []
        for place, reply in enumerate(replies):
            machine = results[reply.field]
            basis = _basis(self._keys(id)[reply.answer.name], script.sheet, reply, replies[:place], machine)
            result, decision = _decided(store, script.decisions.get(reply.field), basis, machine)
            mark = Mark(
                sheet=script.sheet.id,
                field=reply.field,
                number=self.number,
                variant=id,
                available=reply.answer.marks,
                score=_score(reply.answer, result, decision),
                typed=reply.typed,
                retyped=reply.retyped,
                result=result,
                decision=decision,
                basis=basis,
                inputs=inputs if result is machine else "",
                damaged=reply.damage is not None,
                awaited=reply.awaited and not decision,
                box=box.id if (box := script.written.get(reply.field)) else None,
                attached=script.work.attached.get(reply.field, ()),
            )
            marks.append(mark)
        return marks

    def _results(
        self, id: int, script: Script, replies: list[_Reply], accepted: _Accepted, earlier: Sequence[Mark]
    ) -> tuple[dict[str, Result], str]:
        """The machine's results by field, and a digest of what they rest on, which is empty if it failed."""
        inputs = _inputs(self.revision, script, replies, accepted)
        kept = {mark.field: mark.result for mark in earlier if mark.inputs == inputs}
        if len(kept) == len(replies):
            return kept, inputs
        typed = {reply.answer.name: reply.text for reply in replies}
        lost = {reply.answer.name: why for reply in replies if (why := _why_lost(script, reply))}
        try:
            mark = partial(self._marker.mark, self.pool[id], typed, accepted)
            unseen = {reply.answer.name: reply.unseen for reply in replies if reply.unseen}
            results = mark_with_care(mark, self._marker.rests_on, lost, unseen, *_to_come(script, replies))
        except Exception as error:
            # Submissions are never deleted, so one that broke the marker would block all grades.
            failed = message("marker-failed", repr(error))
            results, inputs = (
                {name: Result(Verdict.REVIEW, None, lost.get(name, failed)) for name in typed},
                "",
            )
        return {reply.field: results[reply.answer.name] for reply in replies}, inputs


def _reply(script: Script, field: Field) -> _Reply:
    work, name, answer = script.work, field.name, field.answer
    typed, box = work.answers.get(name, ""), script.written.get(name)
    # What a person typed in from the paper, before it was scanned, stands in place of a reading.
    if box and not typed.strip() and (box.confirmation or (name, typed) not in script.retyped):
        typed = box.text
    retyped = script.retyped.get((name, typed))
    unseen = unseen_in(box if retyped is None else None, work.attached.get(name, ()), retyped or typed)
    if retyped is not None:
        return _Reply(name, answer, typed, retyped, damage=None, awaited=False, unseen=unseen)
    if script.may_answer_elsewhere and box and box.blank:
        is_decided = box.confirmation or name in script.decisions
        if not (is_decided or unseen or typed.strip()):
            unseen = unseen_elsewhere(box)
    awaited = bool(work.ordered) and not (work.covers(name) or answer.key.on_paper)
    return _Reply(name, answer, typed, None, work.damaged.get(name), awaited, unseen)


def _to_come(script: Script, replies: list[_Reply]) -> tuple[list[str], list[str]]:
    """The answers that are on a missing page, and those that a person has marked, by name."""
    if not script.written:
        return [], []
    missing = [reply.answer.name for reply in replies if reply.awaited]
    unread = (reply for reply in replies if reply.awaited or reply.unseen)
    return missing, [reply.answer.name for reply in unread if reply.field in script.decisions]


def _why_lost(script: Script, reply: _Reply) -> Message | None:
    """Why the machine does not have what the student answered, if it does not."""
    if reply.damage is not None:
        return reply.damage
    if not script.work.ordered and reply.retyped is None:
        return message("on-paper")
    return message("awaited") if reply.awaited else None


def _inputs(revision: int, script: Script, replies: list[_Reply], accepted: _Accepted) -> str:
    """This digest is stored. If its form changed, verdicts already given would be worked out again."""
    texts = {reply.field: reply.text for reply in replies}
    damaged = {reply.field: reply.damage.in_english for reply in replies if reply.damage is not None}
    awaited = [reply.field for reply in replies if reply.awaited]
    unseen = {reply.field: reply.unseen for reply in replies if reply.unseen}
    on_paper = [unseen, _to_come(script, replies)] if unseen or script.written else []
    return digest(revision, texts, damaged, accepted, bool(script.work.ordered), awaited, *on_paper)


def _basis(key: str, sheet: IssuedSheet, reply: _Reply, before: list[_Reply], result: Result) -> str:
    """A digest of what a marker judges. Hand marks and worksheets carry it, so its form must never change."""
    text = " ".join(reply.text.split())
    # An empty box keeps its basis, and so its hand mark, as the script's other sides come and go.
    if (unseen := reply.unseen) and (unseen.box or unseen.attached):
        # A marker judges the ink, whatever is later read from it.
        return digest(key, sheet.id, unseen.box, unseen.attached, "" if unseen.code == UNCONFIRMED else text)
    if reply.answer.key.traits.shared_by_key:
        text = spelling(text) or text
    # An empty box, or "see my sketch", stands for work on paper, which differs between students.
    # So does whatever a spreadsheet turned into the same error.
    is_personal = reply.answer.key.on_paper or not text or reply.damage is not None
    # The same text may follow from one student's earlier answers and not from another's.
    carried = [other.text.split() for other in before] if result.code in (MAY_FOLLOW, CHECK_WORKING) else []
    return digest(key, sheet.id if is_personal else 0, text, *carried)


def _score(answer: Answer, result: Result, decision: Decision | None) -> float | None:
    if decision:
        return decision.score
    return None if result.credit is None else round(result.credit * answer.marks, 6)


def _key_digest(question: int, variant: int, answer: Answer) -> str:
    """A digest of what decides the mark. Defaults are left out, so a new setting outdates nothing."""
    key = replace(answer.key, mistakes=(), labels=(), wording=())
    rubric = [(point.text, float(point.marks)) for point in answer.rubric]
    where = f"question {question}" if key.traits.shared_by_key else variant
    return digest(where, answer.name, dump(key, defaults=False), rubric)


def _decided(
    store: Store, own: tuple[str, Decision] | None, basis: str, result: Result
) -> tuple[Result, Decision | None]:
    """The hand mark that applies. One given to a different answer or key sends this one back to a person."""
    if own and own[0] == basis:
        return result, own[1]
    if result.credit is None and (shared := store.hand_marks.shared(basis)):
        return result, shared
    if own:
        why = message("outdated", store.language.marks(own[1].score), result.why)
        return replace(result, verdict=Verdict.REVIEW, credit=None, why=why), None
    return result, None
