"""Reads issued variants as floats, by a route that shares nothing with the solver or the marker."""

import math
import re
from functools import cache
from types import SimpleNamespace

from scipy import special, stats

from problemgen.bundled import BANKS
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sources import load_sheet

_NAMES = {
    **{name: getattr(math, name) for name in ("exp", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sin", "cos", "tan")},
    "ln": math.log,
    "pi": math.pi,
    "oo": math.inf,
    "undefined": math.nan,
    "Phi": stats.norm.cdf,
    "probit": stats.norm.ppf,
    "Gamma": special.gamma,
    "C": special.binom,
    "true": True,
    "false": False,
    "tex": str,
}


def as_python(text, **variables):
    """The value of a stored given or key. Only this project's own output is ever passed in."""
    python = re.sub(r"(\w+|\([^()]*\))!", r"Gamma(\1 + 1)", text.replace("^", "**"))
    return eval(python.replace("lambda", "lambda_"), _NAMES | variables)


class Issued:
    """One variant: `given.n` is a given, and `issued["auc"]` is a key."""

    def __init__(self, variant):
        self.variant = variant
        self.answers = {answer.name: answer for answer in variant.answers}

    @property
    def given(self):
        return SimpleNamespace(**{name: as_python(text) for name, text in self.variant.givens.values.items()})

    def __getitem__(self, name):
        """Numbers as floats, an interval as its ends, names as text, and options as their ids."""
        key = self.answers[name].key
        if key.options:
            order = self.variant.givens.orders[name]
            ids = [order[ord(letter) - ord("A")] for letter in key.value.split(", ")]
            return set(ids) if key.several else ids[0] if key.kind == "choice" else ids
        if key.names:
            return as_python(re.sub(r"\w+", r"'\g<0>'", key.value)) or set()
        if key.kind == "interval":
            return as_python(key.value[1:-1])
        return as_python(key.value)

    def formula(self, name, **variables):
        return as_python(self.answers[name].key.value, **variables)


@cache
def sampled(question_id, count=30):
    (item,) = load_sheet([str(BANKS / f"{question_id}.yaml")]).items
    return [Issued(variant) for variant in draw_pool(item.question, "oracle", count)]
