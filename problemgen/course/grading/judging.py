"""One student's answers to one question, with what people have decided about them, become marks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import takewhile

from problemgen.answers.records import Result, Verdict
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Decision, IssuedSheet, Mark, SetQuestion, Work
from problemgen.course.store.database import digest, dump
from problemgen.questions.files.question import parse_question
from problemgen.questions.marking.outcomes import CHECK_WORKING, MAY_FOLLOW
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import fields_of
from problemgen.questions.variant import Answer, Variant
from problemgen.support.messages import message

ON_PAPER = Result(Verdict.REVIEW, None, message("on-paper"))
AWAITED = Result(Verdict.REVIEW, None, message("awaited"))


@dataclass(frozen=True, slots=True)
class Script:
    """Everything about one sheet that its marks depend on."""

    sheet: IssuedSheet
    work: Work
    # By field and original text.
    retyped: dict[tuple[str, str], str]
    # By field, each with its basis.
    decisions: dict[str, tuple[str, Decision]]

    @property
    def handed_in(self) -> bool:
        return bool(self.work.ordered or self.decisions)


def script_of(store: Store, sheet: int) -> Script:
    by_hand = store.hand_marks
    return Script(store.sheet(sheet), work_of(store, sheet), by_hand.retyped(sheet), by_hand.decisions(sheet))


class Judge:
    """Marks one question against a pool of variants: those in the store, or corrected ones in a preview."""

    def __init__(self, question: SetQuestion, pool: Mapping[int, Variant]) -> None:
        self.number = question.number
        self.pool = pool
        self.revision = question.revision
        parse = partial(parse_question, question.source, question.id, question.path)
        self._marker = QuestionMarker(cache(parse), list(pool.values()))
        self._keys: Callable[[int], dict[str, str]] = cache(
            lambda id: {answer.name: _key_digest(id, answer) for answer in pool[id].answers}
        )

    def marks(self, store: Store, script: Script, earlier: Sequence[Mark] = ()) -> list[Mark]:
        """The results in `earlier` are kept if only a person's decisions have changed since."""
        id, work = script.sheet.variants[self.number - 1], script.work
        fields = {field.name: field.answer for field in fields_of(self.number, self.pool[id])}
        typed = {field: work.answers.get(field, "") for field in fields}
        retyped = {field: script.retyped.get((field, typed[field])) for field in fields}
        judged = {field: typed[field] if (text := retyped[field]) is None else text for field in fields}
        untouched = [field for field in fields if retyped[field] is None]
        damaged = {field: work.damaged[field] for field in untouched if field in work.damaged}
        awaited = [f for f in untouched if work.ordered and not (work.covers(f) or fields[f].key.on_paper)]
        accepted = store.hand_marks.accepted(id)
        inputs = digest(self.revision, judged, damaged, accepted, bool(work.ordered), awaited)
        results = {mark.field: mark.result for mark in earlier if mark.inputs == inputs}
        if results.keys() != fields.keys():
            given = {
                answer.name: "" if field in damaged else judged[field] for field, answer in fields.items()
            }
            try:
                by_name = self._marker.mark(self.pool[id], given, accepted)
            except Exception as error:
                # Submissions are never deleted, so one that broke the marker would block all grades.
                failed = Result(Verdict.REVIEW, None, message("marker-failed", repr(error)))
                by_name, inputs = dict.fromkeys(given, failed), ""
            results = {field: by_name[answer.name] for field, answer in fields.items()}
            results |= dict.fromkeys(awaited, AWAITED)
            results |= {field: ON_PAPER for field in fields if not work.ordered}
            results |= {
                field: Result(Verdict.REVIEW, None, message("verbatim", cause))
                for field, cause in damaged.items()
            }
        marks = []
        for field, answer in fields.items():
            text = " ".join(judged[field].split())
            # An empty box, or "see my sketch", stands for work on paper, which differs between students.
            # So does whatever a spreadsheet turned into the same error.
            own = script.sheet.id if answer.key.on_paper or not text or field in damaged else 0
            # The same text may follow from one student's earlier answers and not from another's.
            carried = results[field].code in (MAY_FOLLOW, CHECK_WORKING)
            before = [judged[other].split() for other in takewhile(field.__ne__, fields)] if carried else []
            basis = digest(self._keys(id)[answer.name], own, text, *before)
            result, decision = _decided(store, script.decisions.get(field), basis, results[field])
            marks.append(
                Mark(
                    script.sheet.id, field, self.number, id, answer.marks, _score(answer, result, decision),
                    typed[field], retyped[field], result, decision, basis,
                    inputs if result is results[field] else "",
                    field in damaged, field in awaited and not decision,
                )
            )  # fmt: skip
        return marks


def _score(answer: Answer, result: Result, decision: Decision | None) -> float | None:
    if decision:
        return decision.score
    return None if result.credit is None else round(result.credit * answer.marks, 6)


def _key_digest(variant: int, answer: Answer) -> str:
    """Only what decides the mark. Defaults are left out, so a new setting in `Key` outdates nothing."""
    key = replace(answer.key, mistakes=(), labels=(), wording=())
    rubric = [(point.text, float(point.marks)) for point in answer.rubric]
    return digest(variant, answer.name, dump(key, defaults=False), rubric)


def _decided(
    store: Store, own: tuple[str, Decision] | None, basis: str, result: Result
) -> tuple[Result, Decision | None]:
    if own and own[0] == basis:
        return result, own[1]
    if result.credit is None and (shared := store.hand_marks.shared(basis)):
        return result, shared
    if own:
        why = message("outdated", f"{own[1].score:g}", result.why)
        return replace(result, verdict=Verdict.REVIEW, credit=None, why=why), None
    return result, None
