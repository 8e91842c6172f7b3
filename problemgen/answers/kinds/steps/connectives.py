"""Separates a proof's words from its formulas, and cuts it into clauses.

Words earn nothing: the formulas must make a whole proof by themselves. Words only show how the formulas hang
together, or that a person should read them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from problemgen.answers.syntax.normalising import GREEK
from problemgen.answers.syntax.tokens import CLOSER_OF, CLOSERS, Token, Tokens, outermost
from problemgen.maths.numeric.tree import Unreadable

RELATIONS = {"=": "=", "≈": "=", "<": "<", ">": ">", "≤": "<=", "≥": ">="}
# A reason supports what stands before it. A case holds at one point, as in `with equality at p = 1/2`.
Role = Literal["claim", "reason", "case"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LEADS_TO_VALUE = _words("is equals to gives giving get leaves leaving becomes")
_CONCLUDING = _words("so hence thus therefore then which gives giving get have obtain implies means now")
_EXPLAINING = _words("since because as where")
_LINKING = _CONCLUDING | _EXPLAINING | {"qed"}
_CASE = _words("equality attained achieved reached when at iff")
_DOUBTING = _words(
    "assume assumed assuming suppose supposing pretend guess maybe unsure false untrue wrong incorrect "
    "contradiction twice half double"
)
_DENIED = _words("true equal hold sure know prove proved show right correct")
_ARITHMETIC = _words("plus minus times over squared cubed divided multiplied")
# Words so short that they may also be products of a question's letters.
_SHORT = _words(
    "am an as at be by do if in is it me my no of on so to up us we df gm "
    "add all and are but due let lets logs see set sub sum the use uses was rtp wts wrt pdf pmf"
)
_OPERATORS = frozenset("+-*/^_")
_BREAKS = frozenset({"\n", ";", ",", ".", ":", "⇒", "→"})
_FILLERS = frozenset({"&", "∎", "□", "■", "✓", "✔", "◻", "`", "ℝ"})
_PART = r"(?:(?:part|statement|equation) )?\((?:[a-h]|\d)\)|part [a-h]\b"
_UNREAD = re.compile(
    rf"\b(?:by|from|using|use|assume|assuming|in|is|of|proves)(?: only)? (?:{_PART})(?: and (?:{_PART}))?"
    r"|\b(?:i\.e|e\.g|w\.r\.t|q\.e\.d)\b\.?|\bover [ijk]\b"
    r"|^ *(?:step \d\d?[:.)]|\d\d?[.)](?= +[^\s=<>])|[•*](?= )|\(\d\)(?= +[^\W\d]))"
    r"|(?:  |\.\.\. ?)\(\d\) *$|\(\*+\)| [-–—] (?=by |since |as |because |using |from )",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(slots=True)
class Clause:
    role: Role
    # The word before it, or "" if it follows punctuation.
    after: str
    is_aside: bool
    # Whether only words stand between it and the last punctuation.
    is_first: bool
    tokens: list[Token] = field(default_factory=list)
    # The word after it, likewise.
    before: str = ""

    @property
    def is_mention(self) -> bool:
        """A formula that is only spoken of, as in `multiply by e^x`."""
        if any(token.kind in RELATIONS for token in self.tokens) or self.tokens[0].kind in "+*/^":
            return False
        return bool(self.after or self.before)

    @property
    def is_named_in_words(self) -> bool:
        """As `control odds = …` is, where `which = …` goes on from the step before."""
        goes_on = self.after in ("", "this", "that", "it", "and", *_LINKING)
        return self.is_first and not goes_on and self.tokens[0].kind == "="

    @property
    def may_be_step(self) -> bool:
        return self.role == "claim" and self.after in _LEADS_TO_VALUE and not self.before


def without_citations(typed: str) -> str:
    """Blanks `by (a)`, `i.e.` and the numbers of lines. Each character stays where it was typed."""
    return _UNREAD.sub(lambda match: ";".ljust(len(match[0])), typed)


def _is_letters(token: Token) -> bool:
    return token.text.isalpha()


def _run_end(tokens: Tokens, start: int) -> int:
    """The end of the letters that are typed as one word, such as `at`, `AM-GM` or `doesn't`."""
    end = start + 1
    while end < len(tokens) and not tokens[end].spaced:
        joined = tokens[end + 1 : end + 2] if tokens[end].kind in ("-", "'") else ()
        if not (_is_letters(tokens[end]) or any(_is_letters(t) and not t.spaced for t in joined)):
            break
        end += 1
    return end


def _is_english(token: Token) -> bool:
    if token.kind in ("and", "or"):
        return True
    word = token.text.lower()
    if token.kind != "word" or not word.isascii() or word in GREEK or word in ("lhs", "rhs"):
        return False
    return word in _SHORT or (len(word) > 2 and word.isalpha() and bool(re.search("[aeiouy]", word)))


def _is_prose(run: Tokens, before: Token | None, after: Token | None) -> bool:
    neighbours = {token.kind for token in (before, after) if token}
    word = "".join(token.text for token in run).lower()
    # With a variable c, `since` arrives as sin, c and e.
    if word in _LINKING and (run[0].kind == "word" or word == "since"):
        return True
    if neighbours & (_OPERATORS - {"-"}) or (after and after.kind in CLOSER_OF and not after.spaced):
        return False
    if any(map(_is_english, run)):
        return True
    stands_apart = not before or run[0].spaced or before.kind == "\n"
    return len(run) > 1 and word in _SHORT and stands_apart and not neighbours & {"-", *CLOSERS, *RELATIONS}


def _with_words(tokens: Tokens) -> Iterator[Token]:
    """Each word of English becomes one token of the kind `prose`."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        end = _run_end(tokens, index) if _is_letters(token) else index + 1
        run, before, after = tokens[index:end], tokens[index - 1] if index else None, tokens[end : end + 1]
        if _is_letters(token) and _is_prose(run, before, after[0] if after else None):
            yield token._replace(kind="prose", text="".join(part.text for part in run).lower())
        else:
            yield from run
        if token.kind == "number" and token.text.endswith(".") and after and after[0].spaced:
            yield token._replace(kind=".", text=".")
        index = end


def _with_asides(tokens: list[Token]) -> list[Token]:
    """Brackets round words or a whole statement hold an aside, and do not multiply."""
    edges = [index for index, token in outermost(tokens) if token.kind in CLOSER_OF or token.kind in CLOSERS]
    for first, last in zip(edges[::2], edges[1::2], strict=False):
        inside = {token.kind for token in tokens[first + 1 : last]}
        is_set_off = not first or tokens[first].spaced or tokens[first - 1].kind == "\n"
        if is_set_off and (inside & {"prose", *RELATIONS} or inside == {";"}):
            tokens[first] = tokens[first]._replace(kind="aside")
            tokens[last] = tokens[last]._replace(kind="end of aside")
    return tokens


def _check_words(tokens: Tokens) -> None:
    """Refuses words that cast doubt on the formulas."""
    words = [token for token in tokens if token.kind == "prose"]
    for index, word in enumerate(words):
        is_negation = word.text in ("not", "cannot") or word.text.endswith("n't")
        is_denial = is_negation and any(later.text in _DENIED for later in words[index + 1 : index + 3])
        if word.text in _DOUBTING or is_denial:
            raise Unreadable("words-matter", word.text, at=word.position)


def _check_neighbours(clause: Clause) -> None:
    """Refuses a statement that is partly in words, as `a = b plus c` is."""
    if clause.is_mention:
        return
    for word, also in ((clause.after, "not"), (clause.before, "or")):
        if word in _ARITHMETIC or word == also:
            raise Unreadable("words-matter", word, at=clause.tokens[0].position)


class _Cutter:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.open: Clause | None = None
        self.role: Role = "claim"
        self.word = ""
        # Whether the sentence has made a claim yet.
        self.has_claimed = False
        self.in_aside = False
        self.is_first = True
        # The signs that would carry the last formula on, past a line break or an aside.
        self.carried_on_by: tuple[str, ...] = ()

    def add(self, token: Token) -> None:
        if self.open is None and token.kind in self.carried_on_by and not self.word:
            self.open = next((c for c in reversed(self.clauses) if c.is_aside == self.in_aside), None)
        if self.open is None:
            self.open = Clause(self.role, self.word, self.in_aside, self.is_first)
            self.is_first = False
            self.clauses.append(self.open)
        self.open.tokens.append(token)
        self.has_claimed = self.has_claimed or (self.role == "claim" and token.kind in RELATIONS)

    def end_at_word(self, word: str) -> None:
        if self.open:
            self.open.before = word
        self.open, self.word = None, word
        if word in _CASE or (self.role == "case" and word not in ("so", "hence", "thus", "therefore")):
            self.role = "case"
        elif word in _CONCLUDING and not self.in_aside:
            self.role = "claim"
        elif word in _EXPLAINING or (self.has_claimed and word not in {"and", "we", *_LEADS_TO_VALUE}):
            self.role = "reason"

    def end_at_sign(self, sign: str) -> None:
        if sign == "\n" and self.open and self.open.tokens[-1].kind in _OPERATORS:
            return
        # A line may well begin with a minus sign of its own.
        self.carried_on_by = ("+", "*", "/") if sign != "end of aside" else ("+", "*", "/", "-")
        self.open, self.word, self.is_first = None, "", sign != "end of aside"
        self.in_aside = sign == "aside" or (self.in_aside and sign != "end of aside")
        if sign in ("\n", "."):
            self.has_claimed = False
        if self.in_aside:
            self.role = "case" if self.role == "case" else "reason"
        elif sign != "," or (self.role == "reason" and not self.has_claimed):
            self.role = "claim"


def clauses_of(tokens: Tokens, *, is_model: bool) -> tuple[list[Clause], bool]:
    """The clauses, and whether any words were passed over but those such as `so` and `since`."""
    kept = [token for token in tokens if token.kind not in _FILLERS]
    worded = _with_asides(list(_with_words(kept)))
    _check_words(worded)
    others = [token for token in worded if token.kind == "prose" and token.text not in _LINKING]
    if is_model and others:
        # In the author's own chain, an unknown word is a slip to be reported.
        raise Unreadable("not-notation", others[0].text, at=others[0].position)
    outside = {index for index, _ in outermost(worded)}
    cutter = _Cutter()
    for index, token in enumerate(worded):
        if index in outside and token.kind == "prose":
            cutter.end_at_word(token.text)
        elif index in outside and token.kind in (*_BREAKS, "aside", "end of aside"):
            cutter.end_at_sign(token.kind)
        else:
            cutter.add(token._replace(kind="word") if token.kind == "prose" else token)
    for clause in cutter.clauses:
        _check_neighbours(clause)
    return cutter.clauses, bool(others)
