"""Reads a proof: its statements, their steps, and the relations between them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.kinds.steps.brackets import as_usually_meant, bracketed
from problemgen.answers.kinds.steps.connectives import RELATIONS, Clause, Role, clauses_of, without_citations
from problemgen.answers.kinds.steps.signs import ENDS_OPERAND, step_tokens
from problemgen.answers.syntax.one_value import read_formula, with_decimal_commas
from problemgen.answers.syntax.tokens import Token, Tokens, cut, find, is_word, trimmed
from problemgen.maths.numeric.tree import MAX_LENGTH, Node, Unreadable, product

MAX_STEPS, MAX_MISSING_BRACKETS = 40, 8


@dataclass(slots=True)
class Statement:
    """Steps that are joined by relations, on one line or several."""

    role: Role
    steps: list[Node] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)

    @property
    def links(self) -> list[tuple[Node, str, Node]]:
        return list(zip(self.steps, self.relations, self.steps[1:], strict=False))


def _as_tree(statements: Sequence[Statement], is_certain: bool) -> Node:
    """A statement's first step has the relation "", and carries the statement's role."""
    steps = []
    for statement in statements:
        steps.append(Node("step", (statement.steps[0], Node("prose", text=statement.role))))
        steps += [Node("step", (step,), relation) for _, relation, step in statement.links]
    return Node("chain", tuple(steps), "" if is_certain else "uncertain")


def statements_of(chain: Node) -> list[Statement]:
    roles: dict[str, Role] = {"reason": "reason", "case": "case"}
    statements: list[Statement] = []
    for step in chain.args:
        if step.text:
            statements[-1].relations.append(step.text)
        else:
            statements.append(Statement(roles.get(step.args[1].text, "claim")))
        statements[-1].steps.append(step.args[0])
    return statements


def is_certain(chain: Node) -> bool:
    """Whether a link that fails as it was read must also fail as it was meant."""
    return not chain.text


def read_step(tokens: Tokens, marking: Marking) -> Node:
    kinds = [token.kind for token in tokens]
    if len(tokens) > 2 and kinds[-2:] == ["+", "..."]:
        return Node("series", (read_formula(tokens[:-2], marking),))
    if kinds[-3:] == ["+", "...", ")"]:
        scaled = read_formula([*tokens[:-3], tokens[-1]], marking)
        if scaled.op == "product" and scaled.args[-1].op == "sum":
            terms = tuple(product(*scaled.args[:-1], term) for term in scaled.args[-1].args)
            return Node("series", (Node("sum", terms),))
    return read_formula(tokens, marking)


def _is_new_name(tokens: Tokens) -> bool:
    """Such as `M` or `|b1|`, where the question's notation has no such name."""
    name = trimmed(tokens, ("|",))
    if len(name) == 2:
        return name[0].kind == "variable" and name[1].kind == "number" and not name[1].spaced
    return len(name) == 1 and name[0].kind == "word" and not is_word(name[0], "lhs", "rhs")


def _may_be_two_statements(piece: Tokens) -> bool:
    """As the middle of `m = 1 v = 2` is, where a line break has been lost."""
    return any(a.kind in ENDS_OPERAND and b.spaced and b.kind == "notation" for a, b in pairwise(piece))


def _is_numbered(line: Tokens) -> bool:
    """Whether it ends with what may be the line's number, such as `(2)`."""
    return [token.kind for token in line[-3:]] == ["(", "number", ")"] and line[-3].spaced


class _Reader:
    def __init__(self, marking: Marking, start: Node | None, end: Node | None, is_model: bool) -> None:
        self.marking, self.start, self.end, self.is_model = marking, start, end, is_model
        self.statements: list[Statement] = []
        # What a line that begins with a relation goes on from.
        self.main: Statement | None = None
        # A relation that ended its line.
        self.pending: Token | None = None
        # The student's own abbreviations, as from `let t = e^x`.
        self.named: dict[str, Tokens] = {}
        self.is_certain = True

    def spelt_out(self, piece: Tokens) -> Tokens:
        tokens = [
            part._replace(position=token.position)
            for token in piece
            for part in (self.named.get(token.text, [token]) if token.kind == "word" else [token])
        ]
        if len(tokens) > MAX_LENGTH:
            raise Unreadable("too-many-parts", at=piece[0].position)
        return tokens

    def step(self, piece: Tokens) -> Node:
        if sum(len(statement.steps) for statement in self.statements) >= MAX_STEPS:
            raise Unreadable("too-many-steps", MAX_STEPS, at=piece[0].position)
        side = {"lhs": self.start, "rhs": self.end}.get(piece[0].text.lower()) if len(piece) == 1 else None
        return side or self.formula(self.spelt_out(piece))

    def formula(self, tokens: Tokens) -> Node:
        """Where brackets are missing, the usual reading is tried. Its links will show if it was meant."""
        for _ in range(0 if self.is_model else MAX_MISSING_BRACKETS):
            try:
                return read_step(tokens, self.marking)
            except Unreadable as problem:
                if problem.why.code not in ("needs-brackets", "value-or-product"):
                    raise
                self.is_certain = False
                tokens = as_usually_meant(tokens, problem)
        return read_step(tokens, self.marking)

    def is_name(self, piece: Tokens) -> bool:
        return not self.is_model and _is_new_name(piece) and piece[0].text not in self.named

    def begin(self, role: Role, step: Node) -> Statement:
        statement = Statement(role, [step])
        self.statements.append(statement)
        if role == "claim" or not self.main:
            self.main = statement
        return statement

    def name(self, name: Tokens, value: Tokens) -> None:
        """A new name stands for what it is first set equal to."""
        if len(name) == 1:
            self.named[name[0].text] = bracketed(self.spelt_out(value))

    def without_names(self, pieces: list[Tokens], signs: list[Token]) -> None:
        """The `= M` of `… <= 1/4 = M`, or of `… <= M = 1/4`, only names the bound."""
        for index in reversed(range(len(signs))):
            left, right = pieces[index : index + 2]
            if signs[index].kind != "=" or not (left and right):
                continue
            if self.is_name(right) and not self.is_name(left):
                self.name(right, left)
                del pieces[index + 1], signs[index]
            elif self.is_name(left):
                self.name(left, right)
                del pieces[index], signs[index]

    def is_definition(self, name: Tokens, value: Tokens) -> bool:
        """A name may be given a new number, as in `for x = 0` and then `for x = 1`."""
        is_number = [token.kind for token in trimmed(value, ("-",))] == ["number"]
        return not self.pending and (
            self.is_name(name) or (is_number and name[0].text in self.named and len(name) == 1)
        )

    def define(self, name: Tokens, value: Tokens) -> None:
        """A definition cannot be false, unless it is `so M = 1/4`, which states a bound."""
        is_inequality = bool({"<", ">"} & {*self.marking.key.value})
        if self.end and is_inequality and not self.end.varies and name[0].text.isupper():
            stated = self.step(value)
            if not stated.varies:
                self.statements.append(Statement("reason", [self.end, stated], ["="]))
        else:
            with suppress(Unreadable):
                # The next line may go on from it.
                self.begin("claim", self.step(value))
        self.name(name, value)

    def mention(self, clause: Clause, is_continued: bool) -> None:
        self.is_certain = False
        if clause.may_be_step or (is_continued and clause.role == "claim" and clause.after != "by"):
            with suppress(Unreadable):
                self.begin(clause.role, self.step(clause.tokens))

    def clause(self, clause: Clause) -> None:
        places = find(clause.tokens, RELATIONS)
        pieces, signs = cut(clause.tokens, places), [clause.tokens[index] for index in places]
        is_run_on = any(map(_may_be_two_statements, pieces[1:-1]))
        if _is_numbered(clause.tokens) or is_run_on or any(sign.kind == "≈" for sign in signs):
            self.is_certain = False
        if clause.is_named_in_words and pieces[1]:
            del pieces[0], signs[0]
        if len(signs) == 1 and signs[0].kind in ("=", "≈") and all(pieces) and self.is_definition(*pieces):
            self.define(*pieces)
            return
        self.without_names(pieces, signs)
        if pieces[0] and not self.pending:
            statement = self.begin(clause.role, self.step(pieces[0]))
        elif self.main or self.start:
            statement = self.main or self.begin("claim", self.start or self.step(pieces[0]))
            self.extend(statement, pieces[0])
        else:
            raise Unreadable("step-missing", at=signs[0].position)
        for sign, piece in zip(signs, pieces[1:], strict=True):
            # A relation may end one line and be repeated at the start of the next.
            if self.pending and self.pending.kind != sign.kind:
                raise Unreadable("step-missing", at=sign.position)
            self.pending = sign
            self.extend(statement, piece)
        if self.pending:
            self.main = statement

    def extend(self, statement: Statement, piece: Tokens) -> None:
        if piece and self.pending:
            statement.steps.append(self.step(piece))
            statement.relations.append(RELATIONS[self.pending.kind])
            self.pending = None


def read_chain(typed: str, marking: Marking, start: Node | None, end: Node | None) -> Node:
    is_model = typed == marking.key.value
    tokens = with_decimal_commas(step_tokens(without_citations(typed), marking))
    clauses, has_prose = clauses_of(tokens, is_model=is_model)
    reader = _Reader(marking, start, end, is_model)
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        if reader.pending and clause.after and not clause.is_aside:
            raise Unreadable("words-matter", clause.after, at=reader.pending.position)
        if clause.is_mention and not (reader.pending and clause.role == "claim"):
            reader.mention(clause, following is not None and following.tokens[0].kind in RELATIONS)
        else:
            reader.clause(clause)
    if reader.pending:
        raise Unreadable("chain-unfinished", at=reader.pending.position)
    if not reader.statements:
        raise Unreadable("no-chain")
    # With several variables, `d/dx` does not say which of the others are held fixed.
    is_partial = len(marking.known.variables) > 1 and any(token.kind == "d/d" for token in tokens)
    return _as_tree(reader.statements, reader.is_certain and not has_prose and not is_partial)
