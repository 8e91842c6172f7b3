"""Brings plain text, Unicode and LaTeX to one spelling, remembering where each character was typed."""

import re
import string
import unicodedata
from collections.abc import Callable, Container

from problemgen.answers.wording.word_lists import WORD_LISTS
from problemgen.maths.numeric.tree import MAX_LENGTH, Unreadable

HAT, BAR = "\u0302", "\u0304"
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
_LATEX_FUNCTIONS = (
    "ln log exp sin cos tan sec csc cot sinh cosh tanh coth arcsin arccos arctan min max logit expit sgn"
)
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2061\u2062\ufe0f\ufeff"
BLANK = re.compile(f"[\\s{INVISIBLE}]*")

SIGNS = {
    sign: spelling
    for signs, spelling in (
        ("−–—‐‑‒﹣", "-"), ("×·⋅∙•∗✕✖", "*"), ("÷⁄∕", "/"), ("≤⩽≦", "≤"), ("≥⩾≧", "≥"), ("≈≃≅∼", "≈"),
        ("′’‘´ʹʼ", "'"), ("″", "''"), ("‴", "'''"), ("“”", '"'), ("→⟶➔➜", "→"), ("⇒⟹⇔⟺∴", "⇒"),
        ("∅Ø⌀", "∅"), ("∞", " oo "), ("∣", "|"), ("ˆ", "^"), ("∶", ":"), ("∊", "∈"), ("≠", "≠"), ("ℝ", "ℝ"),
        ("\u0305", BAR), ("\u2028\u2029\x85", "\n"), ("∧", " and "), ("∨", " or "), ("٫", "."), ("≡", "="),
        ("∑", "Σ"),
        (INVISIBLE, ""),
    )
    for sign in signs
}  # fmt: skip

COMMANDS = {
    **GREEK,
    **{f"var{name}": GREEK[name] for name in ("epsilon", "theta", "phi", "rho")},
    **{
        name: spelling
        for names, spelling in (
            ("cdot times ast", "*"), ("div", "/"), ("pm", "±"), ("mp", "∓"), ("lt", "<"), ("gt", ">"),
            ("le leq leqslant", "≤"), ("ge geq geqslant", "≥"), ("ne neq", "≠"), ("approx simeq sim", "≈"),
            ("equiv", "="), ("to rightarrow longrightarrow", "→"), ("Rightarrow implies iff therefore", "⇒"),
            ("infty", " oo "), ("cup", "∪"), ("cap", "∩"), ("in", "∈"), ("emptyset varnothing", "∅"),
            ("lvert rvert vert mid", "|"), ("lbrace {", "{"), ("rbrace }", "}"), ("lbrack", "["),
            ("rbrack", "]"), ("%", "%"), ("ell", "l"), ("prime", "'"), ("colon", ":"), ("\\ newline", "\n"),
            ("frac dfrac tfrac cfrac nicefrac", "\\frac "), ("binom dbinom tbinom", "\\binom "),
            ("lfloor", "⌊"), ("rfloor", "⌋"), ("lceil", "⌈"), ("rceil", "⌉"), ("euro", "€"), ("pounds", "£"),
            ("sum", "Σ"), ("Pr", " P"), ("because", " because "),
            ("sqrt", "√"), ("choose", "\\choose "), ("land wedge", " and "), ("lor vee", " or "),
            ("hat widehat", "\\hat "), ("bar overline", "\\bar "), ("ldots dots cdots", "..."),
            (", ; : quad qquad hline", " "), ("! ( ) [ ] $ displaystyle textstyle boxed rm qed", ""),
            ("left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle", ""),
        )
        for name in names.split()
    },
    " ": " ",
    **{name: f" {name}" for name in _LATEX_FUNCTIONS.split()},
}  # fmt: skip

Replacement = str | Callable[[re.Match[str]], str]
Rules = tuple[tuple[re.Pattern[str], Replacement], ...]
# A text, and for each of its characters the index in what was typed.
Rewritten = tuple[str, list[int]]


def rules(*written: tuple[str, Replacement]) -> Rules:
    return tuple((re.compile(pattern), replacement) for pattern, replacement in written)


LATEX_RULES = rules(
    (r"(?<![\w.^/])(\d{1,9}) ?\\vulgar\{(\d+)\}\{(\d+)\}", lambda m: f"({m[1]}+{m[2]}/{m[3]})"),
    (r"\\vulgar", "\\frac"),
    (r"\\mathbb ?\{?R\}?", "ℝ"),
    (r"\\mathbb ?(?:\{([EP])\}|([EP]))", lambda m: m[1] or m[2]),
    (
        r"\\(?:text(?:rm|bf|it)?|math(?:rm|bf|it|sf)|operatorname|mbox|boldsymbol) ?\{([^{}]*)\}",
        lambda m: m[1],
    ),
    (r"\\(?:begin|end)\{(?:align|aligned|gather|equation|eqnarray|split)\*?\}", ""),
    (r"\\begin\{(?:[pbB]?matrix|smallmatrix|array\} ?\{[lcr| ]*)\}", "["),
    (r"\\end\{(?:[pbB]?matrix|smallmatrix|array)\}", "]"),
    (r"\\([A-Za-z]+|.)", lambda m: COMMANDS.get(m[1], m[0])),
    (r"\\(hat|bar) +(?:\{ ?(\w+) ?\}|(\w))", lambda m: _accented(m[2] or m[3], m[1])),
    # LaTeX takes one digit as an argument, so `\frac12` is a half.
    (r"(\\(?:frac|binom)) +(\d) ?(\d)(?!\.?\d)", lambda m: f"{m[1]}{{{m[2]}}}{{{m[3]}}}"),
)
_WORDS = WORD_LISTS["patterns"]
PLAIN_RULES = rules(
    (r"\$", ""),
    (r"\*\*", "^"),
    # The indices that R prints beside a vector or a matrix.
    (r"\A ?\[1\] (?=[-\d.IN])|(?<![\w\]])\[(?:,\d+|\d+,)\](?= |\n)", ""),
    (r"\n\[\d+\] (?=[-\d.IN])", " "),
    (r"\b(?:np|numpy|math)\.(?=[a-z])", ""),
    # A note of the rounding, as in `0.18 (2 d.p.)`.
    (rf"(?i)(?<=[\d)%\]]),? ?(?:\(|(?<= ))(?:{_WORDS['rounding']})\.?\)?\.? ?$", ""),
    # After a formula, dots only say that its digits go on.
    (r"([\d)}] ?[=≈] ?-?\d*\.\d+)\.\.\.(?=$|[,;)\]])", lambda m: m[1]),
    (r"<=>|==>|=>", "⇒"),
    (r"<=|=<", "≤"),
    (r">=", "≥"),
    # After a number or a bracket, `!=` is a factorial that equals something.
    (r"(?<![\d)])!=|<>|=/=", "≠"),
    (r"==", "="),
    (r"~=?", "≈"),
    (r"-{1,2}>", "→"),
    (r"\+ ?/ ?-|\+-", "±"),
    (r"\^(?:\{('+)\}|('+))", lambda m: m[1] or m[2]),
    (r'(?<=[^\W\d])"(?=\()', "''"),
    (r"(?<=\d)\{,\}(?!\d{3}(?!\d))|(?<=\b0)\{,\}", "."),
    (r"(?<=\d)(?:\{,\}|'(?=\d{3}(?!\d)))", ""),
    (r"(?i)log(10|2|e)(?= ?\(| \d)", lambda m: f"log_{m[1]} "),
    (r"(?i)\bpi\(\)", "pi"),
)
# Searching for each rule in turn is slow, so these say whether any of a group could apply.
_MAY_NOT_BE_PLAIN = re.compile(
    r"""[$\[=<>~'"{]|\*\*|\+ ?/? ?-|\.[a-z]|(?i:[ds]\.? ?[pf]|dec|sig|log[12e]|pi\()"""
)
_HAS_WORD = re.compile("(?<![A-Za-z])(?!(?:exp|sqrt|log|sin|cos|tan|abs|frac|beta)(?![A-Za-z]))[A-Za-z]{3}")
_WORD_RULES = rules(
    (rf"(?i) ?(?<![a-z])(?:{_WORDS['percent']})\b", "%"),
    (rf"(?i)\b(?:{_WORDS['about']})(?= )", "≈"),
    (rf"(?i)\b(?:{_WORDS['undefined']})\b", "undefined"),
    (r"(?i)(?<=undefined) \(0/0\)", ""),
    (rf"(?i)\b(?:{_WORDS['minus']}) (?=inf)", "-"),
    (rf"(?i)\b(?:{_WORDS['reals']})\b", "ℝ"),
    (rf"(?i)\b(?:{_WORDS['empty']})\b", "∅"),
)
# These hold only where their letter is not one of the question's own.
_TIMES_RULES = rules(
    # `2 x 2`, of single digits, is more often the size of a table.
    (r"(?<=[\d.]\d) ?[xX] ?(?=\.?\d)|(?<=\d) ?[xX] ?(?=[\d.][\d.])", "*"),
    (r"(?<=[\d)]) x (?=\(|[a-z]+\()|(?<=\)) x ", "*"),
)
_EXPONENT_RULES = rules((r"(?<=\d)(?: [eE] ?|E )(?=[-+]?\d+(?![\w(^/*]|\.\d))", "e"))
_MAY_HAVE_LETTER_SIGN = re.compile(r"[\d)] ?[xXeE]")
# Most answers are a plain number or fraction, which no rule would change.
_ALREADY_NORMAL = re.compile(r"-?[0-9]+(?:[./][0-9]+)?")
_NOT_EDGES = string.ascii_letters + string.digits + "-()[]{}"
EDGE_RULES = rules(
    (r"^\s+|\s+$", ""),
    (r'^["`]|["`]$', ""),
    # A spreadsheet's apostrophe, and the punctuation that ends a sentence.
    (r"^'|(?<!\.)\.$|[,;]$", ""),
)
SPACES = rules((r"\s{2,}|[^\S ]", lambda m: "\n" if "\n" in m[0] or "\r" in m[0] else " "))


def _accented(name: str, accent: str) -> str:
    base, underscore, subscript = name.partition("_")
    return base + (HAT if accent == "hat" else BAR) + underscore + subscript


def is_blank(typed: str) -> bool:
    return BLANK.fullmatch(typed) is not None


def _from_unicode(typed: str) -> Rewritten:
    pieces: list[str] = []
    places: list[int] = []
    script = ""
    for place, character in enumerate(typed + " "):
        form, piece = "", SIGNS.get(character, character)
        if character not in SIGNS and not character.isascii():
            # Compatibility forms are unfolded one by one: doing it wholesale would turn 5² into 52.
            form = unicodedata.decomposition(character).partition(" ")[0]
            piece = "".join(SIGNS.get(part, part) for part in unicodedata.normalize("NFKD", character))
            if form == "<fraction>":
                piece = "\\vulgar{" + piece.replace("/", "}{") + "}"
            elif character.isdecimal():
                piece = str(unicodedata.decimal(character))
        opening = {"<super>": "^{", "<sub>": "_{"}.get(form, "")
        if opening != script:
            piece = ("}" if script else "") + opening + piece
            script = opening
        pieces.append(piece)
        places += [min(place, len(typed) - 1)] * len(piece)
    return "".join(pieces), places


def rewrite(changes: Rules, text: str, places: list[int]) -> Rewritten:
    for pattern, replacement in changes:
        if not pattern.search(text):
            continue
        pieces, moved, done = [], [], 0
        for match in pattern.finditer(text):
            new = replacement if isinstance(replacement, str) else replacement(match)
            pieces += [text[done : match.start()], new]
            moved += places[done : match.start()] + [places[match.start()]] * len(new)
            done = match.end()
        text, places = "".join(pieces) + text[done:], moved + places[done:]
    return text, places


def position_as_typed(position: int, places: list[int]) -> int:
    """Where a fault in a rewritten text was typed."""
    return places[min(position, len(places) - 1)] if places else 0


def normalise(typed: str, words: Container[str] = ()) -> Rewritten:
    """The text in its one spelling, and for each character its index in what was typed.

    `words` are those that the question gives a meaning.
    """
    if len(typed) > MAX_LENGTH:
        raise Unreadable("too-long", MAX_LENGTH, at=MAX_LENGTH)
    if _ALREADY_NORMAL.fullmatch(typed):
        return typed, list(range(len(typed)))
    text, places = (typed, list(range(len(typed)))) if typed.isascii() else _from_unicode(typed)
    if len(text) > 3 * MAX_LENGTH:
        raise Unreadable("too-long", MAX_LENGTH)
    text, places = rewrite(SPACES, text, places)
    if "\\" in text:
        text, places = rewrite(LATEX_RULES + SPACES, text, places)
    if _MAY_HAVE_LETTER_SIGN.search(text):
        if "x" not in words and "X" not in words:
            text, places = rewrite(_TIMES_RULES, text, places)
        if "E" not in words:
            text, places = rewrite(_EXPONENT_RULES, text, places)
    changes = PLAIN_RULES if _MAY_NOT_BE_PLAIN.search(text) else ()
    text, places = rewrite(changes + _WORD_RULES if _HAS_WORD.search(text) else changes, text, places)
    if (text[:1] + text[-1:]).strip(_NOT_EDGES):
        return rewrite(EDGE_RULES, text, places)
    return text, places
