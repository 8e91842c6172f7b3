"""The problems that `check` would find in the variants that an assignment is about to issue."""

from collections.abc import Sequence

from problemgen.authoring.checks.findings import once_each
from problemgen.authoring.checks.key_trials import twin_problems
from problemgen.authoring.checks.leaks import leaks
from problemgen.authoring.checks.misprints import printing_problems
from problemgen.questions.files.question import Question
from problemgen.questions.variant import Variant

# A leak is in the wording, so it shows in a sample, and the sampler itself refuses equal options.
_SAMPLE = 40


def faults(question: Question, variants: Sequence[Variant]) -> list[str]:
    """One message for each, with its file and line. Parts that the variants lack are not read."""
    sample = variants[:_SAMPLE]
    found = [
        *leaks(question, sample),
        *printing_problems(question, variants),
        *twin_problems(question, sample[:1]),
    ]
    return [str(finding) for finding in once_each(found)]
