"""An assignment's questions, for a system that does its own marking."""

from functools import partial

from problemgen.course.issue.pools import draw_unchecked
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.lms.exchange import Export
from problemgen.lms.systems.gradescope.autograder import MarkScheme, SchemeQuestion, SchemeSheet
from problemgen.lms.systems.gradescope.bundle import autograder_zip
from problemgen.lms.systems.moodle.quiz import Pool, moodle_xml
from problemgen.questions.marking.printed_tables import table_keys
from problemgen.questions.sheet import Sheet
from problemgen.support.languages.catalogues import kept_text
from problemgen.support.translation import speaking


@in_its_language
def export_autograder(store: Store) -> Export:
    sheets = {
        sheet.identity: SchemeSheet(sheet.student, sheet.variants, sheet.numbers)
        for sheet in store.all_sheets()
    }
    return autograder_zip(MarkScheme(_questions(store), sheets, store.maximum(), kept_text(store.language)))


@in_its_language
def export_issued_quiz(store: Store) -> Export:
    pools = [
        Pool(
            list(map(question.counting, question.pool.values())),
            {name for further in question.accepted.values() for name in further},
            partial(table_keys, question.parsed()),
        )
        for question in _questions(store)
    ]
    return moodle_xml(store.assignment().heading.title, pools, store.exam)


def export_quiz(sheet: Sheet, variants: int, seed: str) -> Export:
    with speaking(sheet.language):
        drawn = draw_unchecked(sheet.items, seed, variants)
        pools = [
            Pool(pool, further_keys=partial(table_keys, item.question))
            for item, pool in zip(sheet.items, drawn, strict=True)
        ]
        return moodle_xml(sheet.heading.title, pools, sheet.exam)


def _questions(store: Store) -> list[SchemeQuestion]:
    questions = []
    for question in store.questions():
        if not question.dropped:
            pool = store.pool(question.number)
            accepted = {id: store.hand_marks.accepted(id) for id in pool}
            boxes = map(store.box, store.dropped())
            dropped = [box.answer for box in boxes if box.number == question.number]
            kept = (question.number, question.id, question.source, question.companions)
            questions.append(SchemeQuestion(*kept, pool, accepted, dropped))
    return questions
