"""Seeded random formulas, written without the code under test, and random text for the marker to survive."""

import mpmath

from problemgen.answers.records import Key, Mistake, Variable

LEAVES = ["2", "3", "5", "7", "12", "x", "beta"]
TEMPLATES = {
    "plain": {
        "add": "({} + {})", "sub": "({} - {})", "mul": "({}*{})", "div": "({}/{})", "square": "({}**2)",
        "exp": "exp({})", "ln": "log({})", "sqrt": "sqrt({})", "beta": "beta",
    },
    "unicode": {
        "add": "({}＋{})", "sub": "({} − {})", "mul": "({} × {})", "div": "({}÷{})", "square": "({}²)",
        "exp": "(e^({}))", "ln": "(ln ({}))", "sqrt": "(√({}))", "beta": "β",
    },
    "latex": {
        "add": r"\left({}+{}\right)", "sub": r"\bigl[{}-{}\bigr]", "mul": r"({}\cdot {})",
        "div": r"\frac{{{}}}{{{}}}", "square": "({{{}}}^{{2}})", "exp": r"(\mathrm{{e}}^{{{}}})",
        "ln": r"\ln\left({}\right)", "sqrt": r"\sqrt{{{}}}", "beta": r"\beta ",
    },
}  # fmt: skip
ORACLE = {
    "add": mpmath.fadd, "sub": mpmath.fsub, "mul": mpmath.fmul, "div": mpmath.fdiv, "square": lambda a: a * a,
    "exp": mpmath.exp, "ln": mpmath.log, "sqrt": mpmath.sqrt,
}  # fmt: skip


def positive(formula):
    return ("add", ("square", formula), "2")


def formula(random, depth, leaves=LEAVES):
    """Real everywhere."""
    if depth == 0:
        return random.choice(leaves)
    a, b = formula(random, depth - 1, leaves), formula(random, random.randrange(depth), leaves)
    return random.choice(
        [
            ("add", a, b), ("sub", a, b), ("mul", a, b), ("div", a, positive(b)), ("square", a),
            ("exp", ("div", a, positive(a))), ("ln", positive(a)), ("sqrt", positive(a)),
        ]
    )  # fmt: skip


def rewritten(random, tree):
    """An equal formula, by the laws of algebra and logarithms."""
    if isinstance(tree, str):
        return random.choice([tree, tree, ("sub", ("add", tree, "3"), "3")])
    op, *args = tree
    a, b = (rewritten(random, argument) for argument in (args[0], args[-1]))
    laws = {
        "add": ("sub", b, ("sub", "0", a)),
        "sub": ("div", ("sub", ("mul", "2", a), ("mul", b, "2")), "2"),
        "mul": ("sub", ("mul", b, ("add", a, "1")), args[-1]),
        "div": ("mul", ("div", "1", b), a),
        "square": ("mul", a, b),
        "exp": ("square", ("exp", ("div", a, "2"))),
        "ln": ("sub", ("ln", ("mul", "3", a)), ("ln", "3")),
        "sqrt": ("exp", ("div", ("ln", a), "2")),
    }
    return random.choice([laws[op], (op, a, b)[: len(tree)]])


def perturbed(random, tree):
    """The formula with one leaf changed."""
    if isinstance(tree, str):
        return random.choice([("add", tree, "0." + "0" * random.randrange(30) + "1"), ("sub", "0", tree)])
    index = random.randrange(1, len(tree))
    return (*tree[:index], perturbed(random, tree[index]), *tree[index + 1 :])


def written(tree, style):
    templates = TEMPLATES[style]
    if isinstance(tree, str):
        return templates.get(tree, tree)
    return templates[tree[0]].format(*(written(argument, style) for argument in tree[1:]))


def value(tree, point):
    if isinstance(tree, str):
        return mpmath.mpf(point.get(tree, tree))
    return ORACLE[tree[0]](*(value(argument, point) for argument in tree[1:]))


XZ = (Variable("x"), Variable("z"))
KEYS = [
    Key("exact", "ln(3)", in_question=True, mistakes=(Mistake("2", "No."),), forms=("single-log",)),
    Key("exact", "undefined"),
    Key("number", "2/3", dp=2),
    Key("number", "2000/3", sf=2),
    Key("expression", "x*(1-z)", XZ, forms=("factored", "expanded"), without=("exp",)),
    Key("expression", "abs(x)", (Variable("x", integer=True),)),
    Key("interval", "(0,1] U (2,oo)", XZ),
    Key("interval", "[0,1]", dp=1, mistakes=(Mistake("(1,2)", "No."),)),
    Key("list", "1, 2, x", XZ, in_question=True),
    Key("list", "(0,0), (1,1), (1,2)", path=True, in_question=True),
    Key("set", "{1, -1/3, oo}", XZ, in_question=True),
    Key("set", "{X, YZ}", names=("X", "Y", "Z", "1")),
    Key("matrix", "[[1,2],[3,x]]", XZ, in_question=True),
    Key("choice", "A, C", options=5, several=True, in_question=True, mistakes=(Mistake("B", "No."),)),
    Key("order", "C, A, B", options=4, in_question=True),
    Key("witness", "1, 2", condition="a < b", unknowns=("a", "b")),
    Key("steps", "f(x) = x^2 <= x^2 + 1", XZ, definitions=(("f(z)", "z*z"), ("f'(z)", "2*z"))),
    Key("text", ""),
]
ATOMS = [
    "0", "1", "2", "3", "10", "0.5", "1,5", "999", "1e300", "1e-300", "25%", "x", "z", "e", "pi", "oo",
    "undefined", "½", "X", "YZ", "A", "c", "f", "f'",
]  # fmt: skip
FUNCTIONS = [
    "ln", "exp", "sqrt", "√", "abs", "Gamma", "Phi", "probit", "erf", "expit", "logit", "tan", "tanh",
    "arcsin", "arccosh", "log_2", "cbrt", "f", "-", "±", "",
]  # fmt: skip
SIGNS = [
    *"+-*/^!%()[]{}|,;:=<>≤≥≠≈±∪∈∅ℝ√∛²₁&_'.$\\ \n\t\0\u0302\ud800\U0001f937ﷺ", r"\frac", r"\binom",
    r"\left(", r"\right)", r"\text{", r"\hat", r"\\", r"\begin{pmatrix}", r"\end{pmatrix}", r"\choose",
    " or ", " and ", " to ", " U ", "none", "between ", "LHS", "OR", "C(", "max(", "inclusive", "^T",
]  # fmt: skip


def wild_formula(random, depth):
    if depth == 0:
        return random.choice(ATOMS[:15] if random.random() < 0.95 else ATOMS)
    a, b = wild_formula(random, depth - 1), wild_formula(random, random.randrange(depth))
    shapes = ["{}+{}", "{}-{}", "{}*{}", "({})/({})", "({})^({})", "({})!", "C({},{})", "max({},{})"]
    return random.choice([random.choice(shapes), random.choice(FUNCTIONS) + "({})"]).format(a, b)


def wild_text(random):
    """Well-formed answers of every shape, the same with typing errors, and soup."""
    if random.random() < 0.3:
        return "".join(random.choices(ATOMS + FUNCTIONS + SIGNS * 2, k=random.choice([1, 2, 3, 4, 6, 12])))
    shapes = [
        "{}", "{}", "{} = {}", "{}, {}", "{}, {}, {}", "[{}, {})", "{} < x <= {}", "({}, {}), ({}, {})",
        "{{{}; {}}}", "[{}, {}; {}, {}]", "{} = {} <= {}", "x < {} or x > {}", "({}, {}] U [{}, {})",
        "a = {}, b = {}", "{} ± {}",
    ]  # fmt: skip
    text = random.choice(shapes).format(
        *(wild_formula(random, random.choice([0, 0, 1, 2, 4])) for _ in range(4))
    )
    for _ in range(random.choice([0, 0, 1, 2])):
        place = random.randrange(len(text) + 1)
        text = text[:place] + random.choice(["", *SIGNS]) + text[place + random.randrange(3) :]
    return text
