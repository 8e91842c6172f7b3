"""Reports as text for a terminal."""

from collections.abc import Iterator, Sequence

from problemgen.authoring.checks.findings import Report
from problemgen.support.counts import counted


def as_text(reports: Sequence[Report]) -> str:
    width = max((len(report.id) for report in reports), default=0)
    lines = [line for report in reports for line in _lines(report, width)]
    questions = sum(report.kind == "question" for report in reports)
    problems = sum(len(report.problems) for report in reports)
    advice = sum(len(report.advice) for report in reports)
    totals = f"Checked {_counted(questions, 'question')}: {_counted(problems, 'problem')}"
    return "\n".join([*lines, totals + (f", {_counted(advice, 'piece')} of advice." if advice else ".")])


def _lines(report: Report, width: int) -> Iterator[str]:
    yield f"{'FAIL' if report.problems else 'ok':4}  {report.id:{width}}  {figures(report)}".rstrip()
    yield from (f"      problem: {finding}" for finding in report.problems)
    yield from (f"      advice: {finding}" for finding in report.advice)


def figures(report: Report) -> str:
    if not report.variants:
        return ""
    count = _counted(report.variants, "variant") + (" in all" if report.exhaustive else " sampled")
    if report.distinct_answers < report.variants:
        count += f" ({_counted(report.distinct_answers, 'set')} of answers)"
    shares = {"draws kept": report.acceptance, "guessing": report.guessing, "copying": report.copying}
    return ", ".join([count, *(f"{name} {share:.0%}" for name, share in shares.items() if share is not None)])


def _counted(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"
