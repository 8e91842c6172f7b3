"""What a student reads on a sheet, for telling whether a question has changed."""

from problemgen.questions.variant import Variant


def wording_of(variant: Variant) -> list[str]:
    words = [variant.text]
    for part in variant.parts:
        words += [part.letter, part.ask]
        for answer in part.answers:
            words += [answer.name, answer.ask, answer.label, *answer.options]
    return [" ".join(text.split()) for text in words]
