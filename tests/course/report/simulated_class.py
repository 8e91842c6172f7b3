"""Classes that are made up already marked, so that hundreds can be tried in seconds.

Keys are small whole numbers that variants share, weak students err in every question, and some work a whole
question from the wrong numbers: all of which makes honest work look like another sheet's.
"""

import math
from datetime import UTC, datetime
from functools import cache
from random import Random

from problemgen.answers.records import Key, Verdict
from problemgen.course.report.answer_values import Value
from problemgen.course.report.cohort import Cohort, Entrant, IssuedBox, Reply
from problemgen.course.store.contents import Box, IssuedSheet
from problemgen.lms.exchange import Student
from problemgen.questions.variant import Answer

ISSUED = datetime(2027, 1, 1, tzinfo=UTC)


@cache
def _value(number):
    return Value(float(number), (float(number),))


class SimulatedClass:
    """`boxes` is the number of answers in each question, and keys run from 1 to `values`."""

    def __init__(self, seed, students, boxes=(4, 2, 3, 1, 4, 3), variants=30, values=20, misreading=0.03):
        self.random = random = Random(seed)
        self.values, self.misreading = values, misreading
        self.boxes = [
            Box(f"{number}a_x{index}", number, "a", f"x{index}", "", 1, False)
            for number, count in enumerate(boxes, 1)
            for index in range(count)
        ]
        self.pools = [
            [number * 1000 + index for index in range(variants)] for number in range(1, len(boxes) + 1)
        ]
        self.items = {
            id: {box.field: self._item(box, id) for box in self.boxes if box.number == number}
            for number, pool in enumerate(self.pools, 1)
            for id in pool
        }
        self.reply = cache(self._reply)
        dealt = [
            random.sample([pool[i % variants] for i in range(students)], students) for pool in self.pools
        ]
        self.entrants = [
            Entrant(
                IssuedSheet(
                    id,
                    Student(str(id), "", {}),
                    1,
                    "",
                    "",
                    hand,
                    tuple(range(1, len(hand) + 1)),
                    ISSUED,
                    False,
                ),
                {},
            )
            for id, hand in enumerate(zip(*dealt, strict=True))
        ]
        self.ability = {entrant: random.gauss(1.3, 1.2) for entrant in self.entrants}
        for entrant in self.entrants:
            for number in range(1, len(boxes) + 1):
                self.work(entrant, number)

    def _item(self, box, variant):
        key = self.random.randint(1, self.values)
        return IssuedBox(box, variant, Answer(box.answer, "", 1, Key("exact", str(key)), str(key), ""), ())

    def _reply(self, item, number):
        if _value(number) == item.key:
            return Reply(item, str(number), 1, Verdict.CORRECT, None, None)
        return Reply(item, str(number), 0, Verdict.INCORRECT, None, _value(number))

    def work(self, entrant, number, handicap=0, variant=None):
        """Answers one question, perhaps from another variant's numbers."""
        random, own = self.random, entrant.sheet.variants[number - 1]
        if variant is None:
            variant = random.choice(self.pools[number - 1]) if random.random() < self.misreading else own
        chance = 1 / (1 + math.exp(handicap - self.ability[entrant] - random.gauss(0, 0.8)))
        for field, item in self.items[own].items():
            right = int(self.items[variant][field].key.identity)
            given = right if random.random() < chance else random.randint(1, 2 * self.values)
            entrant.replies[field] = self.reply(item, given)

    def copy(self, copier, source, numbers):
        for field, reply in copier.replies.items():
            if reply.item.box.number in numbers:
                copier.replies[field] = self.reply(reply.item, int(source.replies[field].item.key.identity))

    def differing(self, one, other):
        pairs = zip(one.sheet.variants, other.sheet.variants, strict=True)
        return [number for number, (mine, theirs) in enumerate(pairs, 1) if mine != theirs]

    def holders(self, variant):
        return [entrant for entrant in self.entrants if variant in entrant.sheet.variants]

    @property
    def cohort(self):
        sheets = [entrant.sheet for entrant in self.entrants]
        return Cohort([], self.entrants, sheets, self.boxes, self.boxes, {}, self.items, [], [])
