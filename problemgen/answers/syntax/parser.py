"""The grammar of one formula. Where two careful readers would differ, it refuses and shows both readings.

sum     = term (("+" | "-" | "±") term)*
term    = signed (("*" | "/") signed | factor)*       factors side by side multiply
signed  = ("+" | "-" | "±") signed | factor
factor  = atom "!"? ("^" signed)?
atom    = number "%"? | name | bracketed sum | fenced sum | function argument | "√" atom | \\frac atom atom
"""

from decimal import Decimal
from itertools import filterfalse

from flint import fmpq

from problemgen.answers.syntax.derivative import derivative
from problemgen.answers.syntax.notation_phrases import is_phrase
from problemgen.answers.syntax.printer import plain
from problemgen.answers.syntax.tokens import CLOSER_OF, CLOSERS, Token, Tokens, quoted
from problemgen.answers.syntax.vocabulary import INVERSES, TRIGONOMETRIC, Vocabulary
from problemgen.errors import nearest
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import Node, Unreadable, call, negative, power, product, quotient, unsigned
from problemgen.support.messages import Message, message

_LETTERS = frozenset({"variable", "constant", "notation"})
STARTS_ATOM = _LETTERS | {"number", "function", "√", "∛", "⌊", "⌈", "\\frac", "\\binom", "d/d", *CLOSER_OF}
# Each sign that opens a function written round its argument, with the sign that closes it.
_FENCES = {"|": ("|", "abs"), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceiling")}
SEVERAL_ARGUMENTS = frozenset({"C", "min", "max"})
_SIGNS = frozenset({"+", "-", "±"})
_SEPARATORS = frozenset({",", ";", "or", "and", "\n"})


def parse(tokens: Tokens, known: Vocabulary) -> Node:
    """The formula that the tokens spell. There is at least one token."""
    parser = _Parser(tokens, known)
    formula = parser.sum()
    if parser.next.kind != "end":
        raise parser.unexpected()
    return formula


def _ambiguous(one: Node, other: Node, token: Token) -> Unreadable:
    readings = message("either", plain(one), plain(other)) if one.size < 30 else message("two-things")
    return Unreadable("needs-brackets", readings, at=token.position)


def _number(token: Token, percent: bool) -> Node:
    if token.text.isdigit() and len(token.text) < tree.MAX_EXPONENT and not percent:
        return Node("number", text=token.text, value=fmpq(int(token.text)))
    exponent = token.text.lower().partition("e")[2]
    if len(exponent.lstrip("+-0")) > 4:
        raise tree.too_large(token.position)
    exact = Decimal(token.text)
    if abs(exact.adjusted()) > tree.MAX_EXPONENT:
        raise tree.too_large(token.position)
    top, bottom = exact.as_integer_ratio()
    text = token.text.removesuffix(".") + ("%" if percent else "")
    return Node("number", text=text, value=fmpq(top, bottom * (100 if percent else 1)))


class _Parser:
    def __init__(self, tokens: Tokens, known: Vocabulary) -> None:
        end = Token("end", "", tokens[-1].position)
        self.tokens = [*tokens, end, end]
        self.known = known
        self.index = 0
        self.next = self.tokens[0]
        self.nesting = 0
        self.between_bars = False

    def take(self) -> Token:
        token = self.next
        self.index += 1
        self.next = self.tokens[self.index]
        return token

    def takes(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take())

    @property
    def previous(self) -> Token:
        return self.tokens[self.index - 1]

    @property
    def after_next(self) -> Token:
        return self.tokens[self.index + 1]

    def at_factor(self) -> bool:
        return self.next.kind in STARTS_ATOM or (self.next.kind == "|" and not self.between_bars)

    def unexpected(self) -> Unreadable:
        token = self.next
        if token.kind == "end":
            return Unreadable("unfinished", quoted(self.previous.text), at=token.position)
        if token.kind in _SEPARATORS:
            return Unreadable("several-answers", at=token.position)
        if token.kind == "word":
            return Unreadable("unknown-word", quoted(token.text), self.advice(token.text), at=token.position)
        if token.kind == "...":
            return Unreadable("dots", at=token.position)
        code = "stray-bracket" if token.kind in CLOSERS else "stray-sign"
        return Unreadable(code, quoted(token.text), at=token.position)

    def advice(self, word: str) -> Message:
        if word in ("x", "X") and self.index and self.after_next.kind == "number":
            return message("use-star")
        if word in ("In", "Ln", "lg"):
            return message("use-ln")
        letters = [*self.known.variables, *filterfalse(is_phrase, self.known.definitions), *self.known.names]
        if near := nearest(word[:20], [*letters, "sqrt", "exp", "log", "logit", "expit", "undefined", "inf"]):
            return message("use-nearest", near)
        return message("use-letters", ", ".join(letters)) if letters else message("use-no-words")

    def deeper(self) -> None:
        self.nesting += 1
        if self.nesting > tree.MAX_NESTING:
            raise tree.too_deep(self.next.position)

    def sum(self) -> Node:
        terms = [self.term()]
        while self.next.kind in _SIGNS:
            terms.append(self.with_sign(self.take(), self.term()))
        return terms[0] if len(terms) == 1 else Node("sum", tuple(terms))

    @staticmethod
    def with_sign(sign: Token, node: Node) -> Node:
        if sign.kind == "+":
            return node
        return negative(node) if sign.kind == "-" else Node("either-sign", (node,))

    def term(self) -> Node:
        # A leading sign covers the whole term, so that -1/2 is shown as a negative half.
        signs = []
        while self.next.kind in _SIGNS:
            signs.append(self.take())
        factors = [self.factor()]
        while True:
            if self.takes("*"):
                factors.append(self.signed())
            elif self.takes("/"):
                top, bottom, token = product(*factors), self.signed(), self.next
                if bottom.text.endswith("%") and not any(node.text.endswith("%") for node in top.walk()):
                    raise Unreadable("ambiguous-percent", at=self.previous.position)
                if self.at_factor():
                    extra = self.beside(bottom)
                    inside, outside = quotient(top, product(bottom, extra)), quotient(top, bottom)
                    raise _ambiguous(inside, product(outside, extra), token)
                factors = [quotient(top, bottom)]
            elif self.at_factor():
                factors.append(self.beside(factors[-1]))
            else:
                break
        node = product(*factors)
        for sign in reversed(signs):
            node = self.with_sign(sign, node)
        return node

    def beside(self, left: Node) -> Node:
        """A factor written straight after another."""
        before, token = self.previous, self.next
        if token.kind == "number" and before.kind not in CLOSERS and before.kind not in ("!", "|"):
            raise Unreadable("no-operator", quoted(before.text), quoted(token.text), at=token.position)
        right = self.factor()
        if token.kind == "\\frac" and left.is_integer and all(part.is_integer for part in right.args):
            raise _ambiguous(Node("sum", (left, right)), product(left, right), token)
        return right

    def signed(self) -> Node:
        if self.next.kind not in _SIGNS:
            return self.factor()
        self.deeper()
        node = self.with_sign(self.take(), self.signed())
        self.nesting -= 1
        return node

    def factor(self) -> Node:
        base = self.atom()
        if self.takes("!"):
            base = call("factorial", base)
        elif self.previous.kind in CLOSERS and self.takes("%"):
            base = quotient(base, tree.HUNDRED)
        if not self.takes("^"):
            return base
        self.deeper()
        exponent = self.signed()
        self.nesting -= 1
        if self.previous.kind not in CLOSERS:
            self.check_exponent_ends(base, exponent)
        return power(base, exponent)

    def check_exponent_ends(self, base: Node, exponent: Node) -> None:
        """Refuses `e^2x`, `x^1/2` and `e^-x/2`, but not `p^2(1-p)` or `3^x/9`."""
        token, (sign, size) = self.next, unsigned(exponent)
        if token.spaced:
            return
        may_go_on = size.text == "1" or (sign < 0 and base.is_constant("e"))
        if token.kind == "/" and may_go_on and self.after_next.kind == "number":
            self.take()
            bottom = self.atom()
            raise _ambiguous(
                power(base, quotient(exponent, bottom)), quotient(power(base, exponent), bottom), token
            )
        exponential = base.is_constant("e") or (base.op == "number" and size.op != "number")
        if token.kind in _LETTERS or (exponential and token.kind in STARTS_ATOM):
            extra = self.beside(exponent)
            raise _ambiguous(
                power(base, product(exponent, extra)), product(power(base, exponent), extra), token
            )

    def atom(self) -> Node:
        kind = self.next.kind
        if kind not in STARTS_ATOM and kind != "|":
            raise self.unexpected()
        if kind == "number":
            number = _number(self.take(), self.takes("%"))
            if self.next.text == "C" and self.next.kind == "function" and self.after_next.kind == "number":
                self.take()
                return call("C", number, _number(self.take(), False))
            return number
        if kind == "variable":
            return Node("variable", text=self.take().text)
        if kind == "constant":
            return Node("constant", text=self.take().text)
        self.deeper()
        node = self.compound()
        self.nesting -= 1
        return node

    def compound(self) -> Node:
        if self.next.kind in CLOSER_OF:
            return self.bracketed(1)[0]
        token = self.take()
        match token.kind:
            case "|" | "⌊" | "⌈":
                closer, name = _FENCES[token.kind]
                outer, self.between_bars = self.between_bars, closer == "|"
                inside = self.sum()
                self.close(token, closer)
                self.between_bars = outer
                return call(name, inside)
            case "\\frac":
                return quotient(self.latex_argument(), self.latex_argument())
            case "\\binom":
                return call("C", self.latex_argument(), self.latex_argument())
            case "∛":
                return call("root", self.atom(), tree.rational(3))
            case "√":
                return self.radical()
            case "d/d":
                inside = self.factor()
                if self.at_factor() or self.next.kind in ("*", "/"):
                    raise Unreadable("derivative-brackets", at=self.next.position)
                return derivative(inside, token.text)
            case "notation":
                return self.notation(token)
        return self.function(token)

    def close(self, opener: Token, closer: str) -> None:
        if self.next.kind == "end" or (self.next.kind in CLOSERS and self.next.kind != closer):
            raise Unreadable("bracket-open", opener.kind, closer, at=opener.position)
        if not self.takes(closer):
            raise self.unexpected()

    def bracketed(self, most: int) -> list[Node]:
        opener = self.take()
        outer, self.between_bars = self.between_bars, False
        inside = [self.sum()]
        if self.takes("\\choose"):
            inside = [call("C", inside[0], self.sum())]
        while len(inside) < most and (self.takes(",") or self.takes(";")):
            inside.append(self.sum())
        self.close(opener, CLOSER_OF[opener.kind])
        self.between_bars = outer
        return inside

    def latex_argument(self) -> Node:
        if self.next.kind == "number" and len(self.next.text) > 1:
            raise Unreadable("latex-digit", at=self.next.position)
        return self.atom()

    def radical(self) -> Node:
        if self.next.kind == "[":
            inside = self.bracketed(1)[0]
            return (
                call("root", self.atom(), inside) if self.next.kind in STARTS_ATOM else call("sqrt", inside)
            )
        inside, token = self.atom(), self.next
        if self.previous.kind == "variable" and self.takes("^"):
            exponent = self.signed()
            raise _ambiguous(
                call("sqrt", power(inside, exponent)), power(call("sqrt", inside), exponent), token
            )
        return call("sqrt", inside)

    def notation(self, token: Token) -> Node:
        definition = self.known.definitions.get(token.text)
        if definition is None:
            raise Unreadable("not-yet-defined", quoted(token.text), at=token.position)
        if is_phrase(token.text) and definition.body.op in ("notation", "variable"):
            # `E(W1): m1` gives another spelling of m1.
            return definition.body
        wanted = len(definition.parameters)
        arguments = self.bracketed(wanted) if wanted and self.next.kind == "(" else []
        defined = self.known.definitions
        if not arguments and all(
            name in defined and name not in self.known.variables for name in definition.parameters
        ):
            # Where theta is notation too, b'' alone is b''(theta).
            arguments = [
                Node("notation", text=name, definition=defined[name]) for name in definition.parameters
            ]
        may_stand_alone = set(definition.parameters) <= {*self.known.variables}
        if len(arguments) != wanted and (arguments or not may_stand_alone):
            example = f"{token.text}({', '.join(definition.parameters)})"
            raise Unreadable("arguments-missing", quoted(token.text), example, at=token.position)
        inner = (node for argument in arguments for node in argument.walk())
        if may_stand_alone and any(n.definition and n.definition.parameters and not n.args for n in inner):
            raise Unreadable("value-or-product", token.text, at=token.position)
        return Node("notation", tuple(arguments), token.text, definition=definition)

    def function(self, token: Token) -> Node:
        name = token.text
        extra: list[Node] = []
        may_give_base = name == "log" and self.next.kind != "_"
        if name == "log":
            name, extra = ("log", [self.atom()]) if self.takes("_") else ("ln", [])
            if extra and extra[0].is_constant("e"):
                name, extra = "ln", []
        elif name == "cbrt":
            name, extra = "root", [tree.rational(3)]
        exponent = None
        if self.takes("^"):
            exponent = negative(self.atom()) if self.takes("-") else self.atom()
            sign, size = unsigned(exponent)
            if sign < 0 and size.text == "1" and name in INVERSES:
                name, exponent = INVERSES[name], None
            elif not exponent.is_integer:
                raise Unreadable("power-on-function", name, at=token.position)
        if name in SEVERAL_ARGUMENTS:
            arguments = self.bracketed(2 if name == "C" else 20) if self.next.kind in CLOSER_OF else []
            if len(arguments) < 2:
                raise Unreadable("two-arguments", name, at=token.position)
        elif self.next.kind in CLOSER_OF:
            arguments = self.bracketed(2 if may_give_base else 1)
            name = "log" if len(arguments) == 2 else name
        elif self.next.kind in _FENCES:
            arguments = [self.compound()]
        elif name == "sqrt" and not self.next.spaced and self.next.kind == "number":
            arguments = [self.atom()]
        else:
            arguments = [self.bare_argument(name, extra)]
        if may_give_base and len(arguments) == 2:
            self.check_base_is_meant()
        value = call(name, *arguments, *extra)
        return power(value, exponent) if exponent else value

    def check_base_is_meant(self) -> None:
        """Refuses `log(2,5)`, whose comma may be a decimal point."""
        whole, comma, digits = self.tokens[self.index - 4 : self.index - 1]
        if comma.kind == "," and whole.text.isdigit() and digits.text.isdigit() and not digits.spaced:
            raise Unreadable("base-or-decimal", whole.text, digits.text, at=comma.position)

    def bare_argument(self, name: str, extra: list[Node]) -> Node:
        """An argument without brackets, which must clearly end: `ln 3/2` is refused, `ln 6/ln 2` is not."""
        set_off, is_ln = self.next.spaced, self.previous.text == "ln"
        argument = self.factor()
        if argument.op == "number" and (set_off or name in TRIGONOMETRIC):
            while self.next.kind in _LETTERS and not self.next.spaced and self.after_next.kind != "^":
                argument = product(argument, self.atom())
        token, value = self.next, call(name, argument, *extra)
        if token.kind == "/" and self.after_next.kind != "function":
            self.take()
            bottom = self.signed()
            raise _ambiguous(call(name, quotient(argument, bottom), *extra), quotient(value, bottom), token)
        if argument.op == "number" and not set_off and token.spaced and is_ln:
            # The spacing of `ln2 x` shows where the argument ends. In `log2 x` the 2 may be a base.
            return argument
        tight_product = token.kind == "*" and set_off and not token.spaced
        if (tight_product and self.after_next.kind != "function") or (
            self.at_factor() and token.kind != "function"
        ):
            more = self.signed() if self.takes("*") else self.beside(argument)
            raise _ambiguous(call(name, product(argument, more), *extra), product(value, more), token)
        return argument
