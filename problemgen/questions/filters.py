"""Narrowing a list of questions by topic, style, time or who can mark them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from problemgen.errors import UserError, did_you_mean

if TYPE_CHECKING:
    from problemgen.questions.sheet import Item


@dataclass(frozen=True, slots=True)
class Filters:
    topics: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()
    # Questions are taken in order, passing over any that no longer fit.
    minutes: int | None = None
    machine_only: bool = False

    def apply(self, items: Sequence["Item"]) -> tuple["Item", ...]:
        known = sorted({topic.casefold() for item in items for topic in item.question.spec.topics})
        topics = {topic.casefold().strip() for topic in self.topics}
        for topic in sorted(topics.difference(known)):
            near = did_you_mean(topic, known) or f" The topics are: {', '.join(known) or 'none'}."
            raise UserError(f"No question here has the topic '{topic}'.{near}")
        chosen = []
        spent = 0
        for whole in items:
            item, spec = whole.machine_only() if self.machine_only else whole, whole.question.spec
            on_topic = not topics or not topics.isdisjoint(map(str.casefold, spec.topics))
            fits = self.minutes is None or spent + item.minutes <= self.minutes
            if item.marks and on_topic and fits and spec.style in (self.styles or [spec.style]):
                chosen.append(item)
                spent += item.minutes
        if not chosen:
            raise UserError("No question meets all of those conditions. Loosen one, or allow more minutes.")
        return tuple(chosen)
