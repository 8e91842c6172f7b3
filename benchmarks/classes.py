"""A made-up class, and the answers it might give to an assignment."""

import re
from fractions import Fraction
from random import Random

from problemgen.answers.model_answers import mistake_text
from problemgen.course.store.assignment import Store
from problemgen.lms.exchange import Student
from problemgen.questions.variant import Answer

_FRACTION = re.compile(r"-?\d+/\d+")
_JUNK = ("?", "not sure", "1/2x", "see attached", "(3/4", "1/3 or 1/4", "x")
_PROSE = ("I am not sure.", "Because the model says so.", "It follows from the definition.")


def sample_students(count: int) -> list[Student]:
    ids = [f"{20270000 + number}" for number in range(1, count + 1)]
    return [
        Student(id, f"Student {number}", {"number": id, "email": f"student{number}@example.edu"})
        for number, id in enumerate(ids, 1)
    ]


def class_answers(store: Store, seed: int = 0, absent: float = 0.04) -> dict[str, dict[str, str]]:
    """By student id and field. A share `absent` of the class hands nothing in.

    About two thirds of answers are right. Abler students do better and later questions are harder, so
    that scores spread and parts discriminate as in a real class.
    """
    answers = {}
    for sheet in store.sheets():
        random = Random(f"{seed}/{sheet.student.id}")
        if random.random() < absent:
            continue
        ability = random.betavariate(5, 1.6)
        answers[sheet.student.id] = {
            field.name: _answer(field.answer, random, ability ** (1 + field.number / len(sheet.variants)))
            for field in store.paper(sheet).fields
        }
    return answers


def _answer(answer: Answer, random: Random, chance: float) -> str:
    knows = random.random() < chance
    if answer.key.on_paper:
        return ""
    if answer.by_hand:
        words = answer.model.replace("$", "").split()
        start = " ".join(words[: random.randint(len(words) // 2, len(words))])
        return start if knows else random.choice((*_PROSE, ""))
    if knows:
        return _respelt(answer, answer.model, random)
    failing = random.choices(("mistake", "slip", "rounded", "blank", "junk"), (38, 33, 8, 17, 4))[0]
    if failing == "mistake" and answer.key.mistakes:
        mistake = random.choice(answer.key.mistakes)
        return _respelt(answer, mistake_text(answer.key, mistake), random)
    if failing == "rounded" and _FRACTION.fullmatch(answer.model):
        return f"{float(Fraction(answer.model)):.3g}"
    return {"blank": "", "junk": random.choice(_JUNK)}.get(failing, _slip(answer, random))


def _respelt(answer: Answer, text: str, random: Random) -> str:
    """The same answer, as another hand would type it."""
    if answer.key.kind in ("choice", "order"):
        return random.choice((text, text.lower()))
    spellings = [text, text, f" {text} ", f"${text}$", text.replace("-", "−"), text.replace("ln", "log")]
    if _FRACTION.fullmatch(text):
        value, factor = Fraction(text), random.randint(2, 5)
        spellings.append(rf"\frac{{{value.numerator}}}{{{value.denominator}}}")
        if not answer.key.forms:
            spellings.append(f"{value.numerator * factor}/{value.denominator * factor}")
            spellings += [f"{float(value)}"] if 10_000 % value.denominator == 0 else []
    return random.choice(spellings)


def _slip(answer: Answer, random: Random) -> str:
    text = answer.model
    if answer.key.kind == "choice":
        return chr(ord("A") + random.randrange(answer.key.options))
    if answer.key.kind == "order":
        blocks = re.findall("[A-Z]", text)
        return ", ".join(random.sample(blocks, len(blocks)))
    if not (numbers := list(re.finditer(r"\d+", text))):
        return "1"
    number = random.choice(numbers)
    return f"{text[: number.start()]}{int(number[0]) + random.randint(1, 4)}{text[number.end() :]}"
