"""Optional settings that a question would be better for."""

from collections.abc import Iterator

from problemgen.authoring.checks.findings import Finding
from problemgen.questions.files.audit import audited
from problemgen.questions.files.question import Question


def omissions(question: Question) -> Iterator[Finding]:
    document, upstream = question.document, audited(question).upstream
    if not question.spec.examples:
        yield Finding.at(document, (), "Pin an instance that you have worked by hand, under `examples`")
    following = [slot for slot in question.slots if slot.spec.traits.has_one_answer]
    for slot in question.slots:
        spec = slot.spec
        fed = [later.name for later in following if slot.name in upstream.get(later.name, ())]
        if fed and spec.traits.valued and not spec.options and not spec.valid:
            problem = (
                f"a wrong value here is carried into '{fed[0]}'. Say which values are possible with "
                "`valid`, or write `valid: true`"
            )
            yield Finding.at(document, slot.place, problem)
        is_mixed = any(o.letter == slot.letter and not o.spec.traits.by_hand for o in question.slots)
        if spec.traits.by_hand and is_mixed and not spec.ask:
            problem = (
                "give this hand-marked answer its own `ask`, so that --machine-only drops its wording too"
            )
            yield Finding.at(document, slot.place, problem)
