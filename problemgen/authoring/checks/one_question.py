"""Every check of one question."""

from collections.abc import Iterator
from dataclasses import replace

from problemgen.authoring.checks import guessing, key_trials
from problemgen.authoring.checks.advice import tells
from problemgen.authoring.checks.advice.blemishes import blemishes
from problemgen.authoring.checks.advice.omissions import omissions
from problemgen.authoring.checks.advice.timing import mistimed
from problemgen.authoring.checks.advice.variety import narrowness
from problemgen.authoring.checks.findings import Finding, Report, once_each
from problemgen.authoring.checks.leaks import leaks, printed_terms
from problemgen.authoring.checks.misprints import printing_problems
from problemgen.authoring.checks.picture_trials import picture_faults
from problemgen.authoring.checks.survey import Survey, survey
from problemgen.questions.files.audit import static_faults
from problemgen.questions.files.cut_wording import doubtful_comments
from problemgen.questions.files.question import Question
from problemgen.questions.marking.whole_variant import QuestionMarker

# Below this share of draws, the sampler would now and then give up while issuing an assignment.
_UNSAFE_ACCEPTANCE = 0.005
_SLOW_ACCEPTANCE = 0.02
_EASY_TO_COPY = 0.4


def check_question(question: Question, size: int, seed: str) -> Report:
    report = Report(question.id, question.path)
    if faults := [*static_faults(question), *picture_faults(question)]:
        return replace(report, problems=once_each(map(Finding.of, faults)))
    found = survey(question, size, seed)
    marker = QuestionMarker(lambda: question, found.drawn)
    problems = [
        *found.problems,
        *key_trials.key_problems(found, marker),
        *key_trials.shape_problems(found),
        *key_trials.twin_problems(question, found.others),
        *key_trials.unplaced_boxes(found),
        *key_trials.mistake_problems(found, marker),
        *printing_problems(question, found.variants),
        *leaks(question, found.variants),
        *guessing.fixed_letters(found),
    ]
    advice = [*omissions(question), *guessing.fixed_verdicts(found), *printed_terms(found)]
    advice += [*blemishes(found), *tells.ordering_words(found), *tells.marked_traps(found)]
    advice += map(Finding.of, doubtful_comments(question.document))
    if not found.problems:
        # In a sample, a mistake that is seldom possible may just not have come up.
        (problems if found.exhaustive else advice).extend(key_trials.idle_mistakes(found))
        (problems if found.acceptance < _UNSAFE_ACCEPTANCE else advice).extend(_few_accepted(found))
        advice += [*mistimed(found), *narrowness(found, seed)]
    copying = guessing.copying(found, marker)
    if (copying or 0) > _EASY_TO_COPY and not found.problems:
        problem = (
            f"Copying another variant's answers earns {copying:.0%} of the machine marks. Vary them more"
        )
        advice.append(Finding.at(question.document, ("sample",), problem))
    return replace(
        report,
        variants=len(found.drawn),
        exhaustive=found.exhaustive,
        problems=once_each(problems),
        advice=once_each(advice),
        distinct_answers=guessing.distinct_answers(found),
        acceptance=found.acceptance,
        refusals=found.refusals,
        guessing=guessing.guessing(found),
        copying=copying,
    )


def _few_accepted(found: Survey) -> Iterator[Finding]:
    if found.acceptance < _SLOW_ACCEPTANCE:
        worst = found.refusals[0]
        problem = (
            f"Only {found.acceptance:.2%} of draws are suitable. For {worst.share:.0%} of them, "
            f"{worst.reason} Choose the answer first in `sample`, and work back to the givens."
        )
        yield Finding(found.question.path, worst.line, problem)
