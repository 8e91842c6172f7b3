"""What `check` has to say about a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from problemgen.questions.files.yaml_file import FileError, Place, YamlFile, located
from problemgen.questions.variant import Variant


@dataclass(frozen=True, slots=True)
class Finding:
    file: str
    line: int
    message: str
    # The first variant that showed it, unless the fault is in the file as written.
    givens: str = ""

    @classmethod
    def of(cls, error: FileError) -> "Finding":
        return cls(error.file, error.line, error.problem, error.givens)

    @classmethod
    def at(cls, document: YamlFile, place: Place, message: str, variant: Variant | None = None) -> "Finding":
        return cls.of(document.error(place, message, variant.givens.values if variant else None))

    def __str__(self) -> str:
        return located(self.file, self.line, self.message, self.givens)


@dataclass(frozen=True, slots=True)
class Refusal:
    """A reason why draws were repeated, and the share of all draws that it refused."""

    line: int
    reason: str
    share: float


@dataclass(frozen=True, slots=True)
class Report:
    """Problems make `check` fail; advice does not."""

    id: str
    file: str
    kind: Literal["question", "sheet", "bank"] = "question"
    # How many distinct variants were tried, and whether the sampler then had no more.
    variants: int = 0
    exhaustive: bool = False
    problems: tuple[Finding, ...] = ()
    advice: tuple[Finding, ...] = ()
    # How many of those variants have answers that differ from one another's.
    distinct_answers: int = 0
    # The share of draws that met every condition.
    acceptance: float | None = None
    refusals: tuple[Refusal, ...] = ()
    # Shares of the machine marks, earned without doing the question.
    guessing: float | None = None
    copying: float | None = None

    @property
    def is_worth_showing(self) -> bool:
        return self.kind == "question" or bool(self.problems or self.advice)


def once_each(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """In the file's order, without the repeats that other variants' numbers make of one fault."""
    first: dict[tuple[str, int, str], Finding] = {}
    for finding in findings:
        wording = finding.message
        if finding.givens:
            wording = "".join(filter(str.isalpha, wording.replace(r"\frac", "")))
        first.setdefault((finding.file, finding.line, wording), finding)
    return tuple(sorted(first.values(), key=lambda finding: finding.line))
