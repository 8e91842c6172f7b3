"""The shape of a question file. The descriptions appear in editors, through the JSON Schema."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from problemgen.answers.kinds.registry import KINDS, Traits
from problemgen.answers.records import Form, Kind
from problemgen.questions.files.field_types import (
    CsvName,
    Expression,
    Folded,
    Marks,
    Name,
    OneOrMore,
    Prose,
    Registered,
    Signature,
    Spec,
    Symbols,
    about,
    as_written,
    under,
)
from problemgen.questions.files.figure_schema import (
    FigureSpec,
    figure_option,
)
from problemgen.questions.variant import Style
from problemgen.support.translation import LANGUAGE_CODE

# The ids of the options that `evidence` makes.
REJECT, RETAIN = CONCLUSIONS = ("reject", "retain")


def mistakes_as_list(data: Any) -> Any:
    """A mapping from value to message, unless it is one mistake written out."""
    if not isinstance(data, dict) or "value" in data or "say" in data:
        return data
    mistakes = []
    for value, told in data.items():
        if told == "":
            raise ValueError(f"`{value}` has no message. Inside {{ }}, put what holds a comma in quotes")
        is_record = isinstance(told, dict) and not told.keys().isdisjoint(("say", "when"))
        mistakes.append((told if is_record else {"say": told}) | {"value": value})
    return mistakes


class MistakeSpec(Spec):
    value: Expression = about("The wrong answer.")
    say: Prose = about("What the student is told. Name the slip without giving the answer.")
    when: Expression = about("The mistake is possible only if this holds.", "true")


class RubricSpec(Spec):
    point: Prose
    marks: Marks = 1.0


class BlockSpec(Spec):
    text: Prose
    after: OneOrMore[Name] = about("The blocks that this one must follow.", [])


class AnswerSpec(Spec):
    label: Prose = about("Printed beside the box.", "")
    ask: Prose = about("Wording for this box alone, left out with it.", "")
    hint: Prose | None = about("What to type. Worked out from the kind by default.", None)
    marks: Marks | None = about("1 by default, or the rubric's total.", None)
    kind: Annotated[Kind, Registered, Folded] | None = about(
        "Inferred, except for a matrix, a matching, an antiderivative or words.", None
    )
    value: Expression = about("The right answer, unless `solve` has a value of this name.", "")
    valid: Expression = about("What a wrong value must satisfy to be carried forward.", "")
    mistakes: Annotated[OneOrMore[MistakeSpec], BeforeValidator(mistakes_as_list)] = about(
        "Wrong answers with their own feedback: `wrong value: message` lines, or a list.", []
    )
    dp: int | None = about("Decimal places wanted.", None, ge=0, le=12)
    sf: int | None = about("Significant figures wanted.", None, ge=1, le=12)
    tolerance: str = about("How far from the key an answer may be: 0.002, or 1% of the key.", "")
    unit: str = about("Printed beside the box, such as m/s. Another that is typed is converted.", "")
    percent: bool = about("The value is a number of per cent, so 25% and 25 are the same.", False)
    form: OneOrMore[Form] = about("The form demanded; the right value in another earns half.", [])
    without: OneOrMore[str] = about("Functions that the answer may not use.", [])
    vars: OneOrMore[Name] = about("The symbols that the answer may use. By default, the key's.", [])
    names: Expression = about("The words or letters that entries may be.", "")
    labels: list[OneOrMore[Prose]] = about("Other names for a value, or for each entry of a list.", [])
    ends: bool = about("Whether an interval's open or closed ends count.", False)
    path: bool = about("The points form a curve, so collinear ones are optional.", False)
    options: dict[Name, Prose] | Expression = about("Each option's id and text, or a formula for them.", "")
    figures: dict[Name, FigureSpec] = about("Options that are figures, by their ids.", {})
    evidence: Prose = about("What a test may show. It ends the options: There is evidence that…", "")
    reject_if: Expression = about("With `evidence`: when the test rejects its null hypothesis.", "")
    shuffle: bool = about("Whether the options are shuffled.", True)
    varies: bool = about("False if the verdict never changes, and is computed only to follow through.", True)
    last: OneOrMore[Prose] = about("The ids of options that stay at the end, such as None of these.", [])
    condition: Expression = about("For a witness: what the `unknowns` must satisfy.", "")
    unknowns: OneOrMore[Name] = about("For a witness: names for what the student gives.", [])
    chain: Prose = about("A model proof, as a student would type it: a = b <= c.", "")
    milestones: list[OneOrMore[Prose]] | None = about(
        "Steps that a chain must pass, each with its spellings. By default, all the model's.", None
    )
    blocks: dict[Name, Annotated[BlockSpec, under("text")]] = about("A proof's blocks, to be ordered.", {})
    distractors: dict[Name, Prose] = about("Blocks that do not belong in the proof.", {})
    rubric: OneOrMore[Annotated[RubricSpec, under("point")]] = about("Points for a person to award.", [])
    model: Prose = about("A model answer in prose. By default, the rubric.", "")
    on_paper: bool = about("A drawing or other work that has no box.", False)

    @model_validator(mode="before")
    @classmethod
    def _figures_are_options(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("figures"), dict):
            return data
        if not isinstance(options := data.get("options", {}), dict):
            raise ValueError("beside `figures`, write `options` as `id: text` lines")
        return data | {"options": {id: figure_option(id) for id in data["figures"]} | options}

    @model_validator(mode="before")
    @classmethod
    def _conclusions_are_options(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.keys().isdisjoint(("evidence", "reject_if")):
            return data
        if not (data.get("evidence") and data.get("reject_if")) or "value" in data:
            raise ValueError("a test's conclusion has both `evidence` and `reject_if`, and no `value`")
        options = data.get("options", {})
        if not isinstance(options, dict) or not options.keys().isdisjoint(CONCLUSIONS):
            raise ValueError(f"beside `evidence`, `options` adds ids other than {REJECT} and {RETAIN}")
        value = f"{REJECT} if ({as_written(data['reject_if'])}) else {RETAIN}"
        return data | {"options": dict.fromkeys(CONCLUSIONS, data["evidence"]) | options, "value": value}

    @property
    def stated_kind(self) -> Kind | None:
        """The kind, unless it depends on the type of the value."""
        implied = (name for name, kind in KINDS.items() if kind.needs and getattr(self, kind.needs[0]))
        return self.kind or next(implied, None)

    @property
    def traits(self) -> Traits:
        """A kind that is left to the value's type is a valued one, and those all take the same settings."""
        return KINDS[self.stated_kind or "exact"]

    @property
    def is_approximate(self) -> bool:
        return self.dp is not None or self.sf is not None or self.tolerance not in ("", "0")

    @property
    def worth(self) -> float:
        return self.marks or sum(point.marks for point in self.rubric) or 1.0

    @model_validator(mode="after")
    def _settings_fit_the_kind(self) -> Self:
        kind, traits = self.stated_kind, self.traits
        for key in traits.needs:
            if not getattr(self, key):
                raise ValueError(f"an answer of kind {kind} needs `{key}`")
        for key in sorted(self.model_fields_set.difference(traits.takes, traits.needs)):
            if kinds := [name for name, other in KINDS.items() if key in (*other.needs, *other.takes)]:
                raise ValueError(f"`{key}` is only for answers of kind {', '.join(kinds)}")
        if traits.needs_rounding and not self.is_approximate:
            raise ValueError(f"an answer of kind {kind} needs `dp`, `sf` or `tolerance`")
        if any(figure.panels for figure in self.figures.values()):
            raise ValueError("an option is one figure, so it cannot have `panels`")
        if self.last and not self.options:
            raise ValueError("`last` is only for answers with `options`")
        if self.unit and (self.percent or self.options):
            raise ValueError("an answer with `percent` or `options` cannot have a `unit`")
        if self.dp is not None and self.sf is not None:
            raise ValueError("give `dp` or `sf`, not both")
        return self


class OpenSpec(Spec):
    ask: Prose | None = about("All that the problem sheet prints. By default, the part's `ask`.", None)
    then: Prose = about("Words that follow that `ask`.", "")
    figure: OneOrMore[FigureSpec] | None = about("In place of the part's; [] for none.", None)
    solution: Prose = about("In place of the part's, where that would not answer this wording.", "")
    solution_figure: OneOrMore[FigureSpec] | None = about("In place of the part's; [] for none.", None)


class EachSpec(Spec):
    dp: int | None = about("Decimal places wanted.", None, ge=0, le=12)
    sf: int | None = about("Significant figures wanted.", None, ge=1, le=12)
    tolerance: str = about("How far from the key an answer may be: 0.002, or 1% of the key.", "")
    unit: str = about("Printed beside each box.", "")
    valid: Expression = about("`true` carries any wrong value forward.", "")
    marks: Marks | None = about("For each answer that is not marked by a rubric.", None)
    options: dict[Name, Prose] | Expression = about("Options that every answer chooses from.", "")
    shuffle: bool = about("Whether the options are shuffled.", True)


def _with_shared(own: Any, shared: dict[str, Any]) -> Any:
    """An answer as written, with those of its part's settings that its kind takes and that it lacks."""
    if not isinstance(own, dict) or "rubric" in own:
        return own
    implied = (name for name, kind in KINDS.items() if kind.needs and kind.needs[0] in own)
    kind = str(own.get("kind") or next(implied, "")).strip().lower()
    if not own.keys().isdisjoint(("evidence", "figures")):
        suited = {"shuffle"}
    elif "options" in own or ("options" in shared and kind in ("", "choice", "list")):
        suited = {"options", "shuffle"}
    else:
        suited = set(KINDS.get(kind, KINDS["exact"]).takes)
    if not own.keys().isdisjoint(("dp", "sf")):
        suited -= {"dp", "sf"}
    return {key: value for key, value in shared.items() if key in suited or key == "marks"} | own


class PartSpec(Spec):
    ask: Prose = ""
    figure: OneOrMore[FigureSpec] = about("Printed with the `ask`.", [])
    each: EachSpec | None = about(
        "Settings for every answer here that they suit, unless it has its own.", None
    )
    answers: dict[Name, AnswerSpec] = about("One box each. The name is part of the field's.", min_length=1)
    solution: Prose = about("The worked solution, with reasons, true for every variant.")
    solution_figure: OneOrMore[FigureSpec] = about("Printed with the solution.", [])
    open: Annotated[OpenSpec, under("ask")] | None = about(
        "The problem sheet's wording, which stands in for the answers' asks, options and blocks.", None
    )

    @model_validator(mode="before")
    @classmethod
    def _settings_are_shared(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not all(isinstance(data.get(k), dict) for k in ("each", "answers")):
            return data
        return data | {
            "answers": {name: _with_shared(a, data["each"]) for name, a in data["answers"].items()}
        }

    @model_validator(mode="after")
    def _letters_name_one_figure_each(self) -> Self:
        pictured = sum(1 for answer in self.answers.values() if answer.figures)
        if pictured and (pictured > 1 or any(figure.panels for figure in self.figure)):
            raise ValueError("two sets of figures here would both be lettered from A; give each its own part")
        return self


def _data_file_name(name: str) -> str:
    if not (found := re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9_-]{0,59})(\.csv)?", name.strip(), re.IGNORECASE)):
        raise ValueError("name it like trial-2.csv, with only plain letters, digits, - and _ before the .csv")
    return f"{found[1]}.csv"


class DataSpec(Spec):
    file: Annotated[str, AfterValidator(_data_file_name)] = about(
        "What the student's CSV file is called. By default, the question's name.", ""
    )
    source: CsvName = about("A CSV file in the question's folder to take rows from.", "", alias="from")
    rows: Expression = about("How many, up to 10,000. By default, all those of `from`.", "")
    gaps: Literal["refuse", "drop"] = about("What to do with a row of `from` that lacks a value.", "refuse")
    columns: dict[Name, Expression] = about("A formula for each column. It may use those above it.", {})
    keep: OneOrMore[str] = about("The columns that students get, in order. By default, all.", [])

    @model_validator(mode="after")
    def _has_rows(self) -> Self:
        if not (self.source or (self.rows and self.columns)):
            raise ValueError("give `rows` and `columns`, or a CSV file under `from`")
        return self


class ExampleSpec(Spec):
    given: dict[Name, Expression] = about("A value for each given that does not follow from others.", {})
    data: CsvName = about("A CSV file with its rows. By default they are drawn, always the same.", "")
    story: int = about("Which story, counting from 1.", 1, ge=1)
    expect: dict[Name, Expression] = about("Values to check; a decimal is compared to its own places.", {})


class QuestionSpec(Spec):
    format: Literal["1"] = about("The version of the file format.", "1")
    title: Prose
    style: Annotated[Style, Folded] = "computation"
    minutes: int = about("How long a student needs.", 5, ge=1, le=600)
    topics: OneOrMore[str] = about("What it is about.", [])
    language: str = about(
        "The code of the language that it is written in, if not the sheet's.",
        "",
        pattern=f"^({LANGUAGE_CODE})?$",
    )
    symbols: Symbols = about("Letters in formulas: real, positive, integer, natural or (0, 1).", {})
    stories: list[dict[Name, Prose]] = about("Contexts with the same fields, read as story.field.", [])
    sample: dict[Signature, Expression] = about("Random choices, top to bottom, that stay private.", {})
    given: dict[Name, Expression] = about("What the student is told; stored with an assignment.", {})
    data: DataSpec | None = about("A table for each student, who gets it as a CSV file.", None)
    require: OneOrMore[Expression] = about("Conditions that every variant meets.", [])
    solve: dict[Signature, Expression] = about("Values worked forwards from the givens.", {})
    notation: dict[str, Prose] = about("Shorthand that students may use in chains.", {})
    text: Prose = ""
    figure: OneOrMore[FigureSpec] = about("Printed with the `text`.", [])
    open: bool = about("Whether each part's `ask`, with its rounding, is also its open wording.", False)
    parts: list[PartSpec] = Field(min_length=1, max_length=26)
    examples: list[ExampleSpec] = about("Pinned instances. `--example` prints the first.", [])
