"""Marking by hand in a terminal, one group of identical answers after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from problemgen.cli.console import say
from problemgen.cli.text.history import score_text
from problemgen.cli.text.standing import pending_lines
from problemgen.course import by_hand
from problemgen.course.by_hand import Group
from problemgen.course.grading.marks import marks_of
from problemgen.course.grading.review import read_confirmation, read_mark, rubric_lines, still_open
from problemgen.course.paper.confirming import doubt_of
from problemgen.course.paper.picture_files import write_pictures
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.support.counts import counted, marks_text

_HELP = (
    "Give a mark, + for full marks, or the letters of the rubric points earned; add `# a note` if you wish.",
    "`= text` retypes the answer, Enter skips it, and `quit` stops.",
)
_READING_HELP = "For handwriting, `ok` confirms the reading, `= text` corrects it, and `blank` empties it."


@dataclass(frozen=True, slots=True)
class Conversation:
    store: Store
    who: str

    def run(self, groups: Sequence[Group]) -> None:
        say(_HELP)
        if any(group.first.is_unconfirmed for group in groups):
            say(_READING_HELP)
        for place, listed in enumerate(groups, 1):
            if group := still_open(self.store, listed):
                say(["", *self._shown(group, f"{place} of {len(groups)}")])
                if not self._settle(group):
                    break
        say(["", *pending_lines(self.store)])

    def _shown(self, group: Group, place: str) -> Iterator[str]:
        mark, answer = group.first, group.answer
        student = self.store.sheet(mark.sheet).student
        whose = student.label if group.needs_name else counted(len(group.marks), "student")
        yield f"{mark.field} ({place}), {whose}"
        for picture in write_pictures(self.store, mark, self.store.private / "pictures"):
            yield f"  See:    {picture}"
        if mark.is_unconfirmed:
            # Someone who has the key in view tends to see it in the ink.
            yield f"  Read:   {mark.typed or '(nothing)'}"
            if doubt := doubt_of(self.store, mark):
                yield f"  Doubt:  {doubt}"
            return
        part = next(part for part in self.store.variant(mark.variant).parts if answer in part.answers)
        yield f"  Asked:  {answer.ask or part.ask}"
        yield f"  Key:    {answer.model}"
        yield from (f"    {line}" for line in rubric_lines(answer))
        yield f"  Answer: {mark.answer.strip() or '(on paper)'}"
        if mark.score is None and mark.answer.strip():
            yield f"  Why:    {mark.result.reason}"

    def _settle(self, group: Group) -> bool:
        """Asks until the group is marked or skipped. Returns False if the marker wants to stop."""
        while True:
            prompt = f"Mark out of {marks_text(group.answer.marks)}"
            if group.first.is_unconfirmed:
                prompt = "ok, blank or = text"
            reply = click.prompt(prompt, default="", show_default=False).strip()
            if reply.lower() in ("", "q", "quit"):
                return not reply
            try:
                said = reply[1:].strip() if reply.startswith("=") else read_confirmation(group.first, reply)
                if said is not None:
                    by_hand.retype(self.store, group.marks, said, self.who)
                    new = marks_of(self.store, group.first.sheet)[group.first.field]
                    say([f"  Now {score_text(new.score)}. {new.reason}"])
                elif group.first.is_unconfirmed and not reply.startswith("mark "):
                    # A bare number could be the writing or its mark.
                    raise UserError(
                        f"If the box says that, type `= {reply}`. For a mark, type `mark {reply}`."
                    )
                else:
                    text, _, note = reply.removeprefix("mark ").partition("#")
                    score, points = read_mark(group.answer, text)
                    by_hand.decide(self.store, group.marks, score, self.who, note, points)
            except UserError as error:
                say([f"  {error}"])
            else:
                return True
