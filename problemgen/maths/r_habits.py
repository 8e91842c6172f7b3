"""What to write instead, for an author who has written R."""

import re

_FUNCTIONS = {
    "c": "[1, 2, 3]",
    "coef": "fit.coef",
    "coefficients": "fit.coef",
    "cumsum": "cumulative(xs)",
    "choose": "C(n, k)",
    "deviance": "fit.deviance",
    "fitted": "fit.fitted",
    "fmt": "dec(x, 2)",
    "ifelse": "x if test else y",
    "length": "len(xs)",
    "nrow": "len(data.x)",
    "paste": "text(a, b)",
    "plogis": "expit(x)",
    "prod": "product(xs)",
    "qlogis": "logit(p)",
    "rep": "repeat(x, 3)",
    "resid": "fit.residuals",
    "residuals": "fit.residuals",
    "rev": "reversed(xs)",
    "round2": "round(x, 2)",
    "sample": "pick(xs), subset(xs, 3) or shuffle(xs)",
    "sort": "sorted(xs)",
    "vcov": "fit.vcov",
}
_SIGNS = (
    (r"~", 'put a model formula in quotes, as in lm("y ~ x", data)'),
    (r"\w\$\w", "write data.x for data$x"),
    (r"%\*%", "write @ for %*%"),
    (r"%in%", "write in for %in%"),
    (r"&&|\|\|", "write `and` for &&, and `or` for ||"),
    (r"[(,]\s*[a-z]+\.[a-z]+\s*=(?!=)", "a dot in an argument's name is an underscore, as in lower_tail"),
    (r"(?:^|[(,=])\s*\d+:\w", "write seq(1, n) for 1:n"),
)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


def function_hint(name: str) -> str:
    return f" For R's {name}, write {_FUNCTIONS[name]}." if name in _FUNCTIONS else ""


def syntax_remedy(source: str) -> str:
    """For an expression that cannot be read."""
    unquoted = _QUOTED.sub("text", source)
    return next((remedy for sign, remedy in _SIGNS if re.search(sign, unquoted)), "")
