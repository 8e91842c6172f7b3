"""Tables as docs/performance.md has them. Each row is printed as soon as it is measured."""

from benchmarks.timing import Cost


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def table(first: str, *figures: str) -> None:
    print()
    row(first, *figures)
    print(f"|---|{'--:|' * len(figures)}")


def cost_table(first: str, *comparisons: str) -> None:
    table(first, "Wall, s", "CPU, s", "MB", *comparisons)


def cost_row(work: str, cost: Cost, *comparisons: object) -> None:
    row(work, seconds(cost.wall), seconds(cost.cpu), f"{cost.megabytes:,.0f}", *comparisons)


def seconds(time: float) -> str:
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f}"
