"""The setter must put everything where WeasyPrint does, or leave the block to it."""

from dataclasses import replace
from random import Random

import pytest

from problemgen.render.documents import Document, Feedback, Layout, MarkedAnswer
from problemgen.render.press.passages import Passage, calls_in
from problemgen.render.press.planning import Contents
from problemgen.render.press.weasy.typesetter import Typesetter
from problemgen.support.languages.catalogues import find_language
from tests.render.press.marks import difference
from tests.render.samples import PAPER, paper, risks, variant

WORDS = (
    *("Wahrscheinlichkeit", "(Stichproben),", "unabhängig.", "Schätzwert", "Regressions-Koeffizienten"),
    *(
        "The",
        "odds",
        "AVOW",
        "office",
        "fly",
        "(twice)",
        "log-odds",
        "Öl",
        "naïve",
        "12",
        "3.5%",
        "yes,",
        "No.",
    ),
    *("*so*", "**Thus**", "`ln(3)`", "and/or", "1990–95", '"say"', "R&D", "a<b", "5\N{NO-BREAK SPACE}km"),
    *("$x$", "$n$th", "($y_1$),", r"$\dfrac{10}{3}$", r"$\sum_{i=1}^{9} a_i + b + c + d = 1 + 2 + 30$."),
)
LISTS = "- one $\\dfrac12$\n- " + "long " * 50 + "\n\nThen\n\n1. this\n\n2. that\n\n   1. inner\n\n3. last"
KNOWN_CSS = """
@page { margin: 20mm 31mm }
body { font-size: 12.5pt; line-height: 1.5; color: #123456 }
.solution { background: #eef; border: 1px solid red; padding: 0.4em; text-align: right }
.ask.first { margin-top: -2px; text-align: center }
.statement p { padding-bottom: 3px; margin: 5px 7px 9px 4% }
.table tr:nth-child(2) td { font-weight: bold; vertical-align: bottom; padding-top: 1em }
.heading { width: 80vw }
.caption { font-variant-numeric: oldstyle-nums; font-kerning: none }
"""


def prose(seed):
    random = Random(seed)
    return "\n\n".join(" ".join(random.choices(WORDS, k=random.randint(1, 60))) for _ in range(15))


def documents():
    names = [field.name for field in PAPER.fields]
    marked = {
        names[0]: MarkedAnswer("3/4", 1, read_as=r"\frac34"),
        names[1]: MarkedAnswer("2 ln 3", 0.5, "Too rough.", r"2\ln 3", "See me."),
        names[2]: MarkedAnswer("two  spaces\nand lines", None),
    }
    yield Document(PAPER, "feedback", name="Ada", student_id="s1", feedback=Feedback(marked, 1.5, 9, 1))
    yield from (Document(PAPER, view) for view in ("sheet", "solutions", "key", "reveal"))
    problems = [replace(each, open_form=each) for each in PAPER.variants]
    yield Document(paper(*problems), boxes=False)
    yield Document(paper(problems[0]), "solutions", boxes=False)
    yield Document(PAPER, name="Zoë O'Neil", student_id="s2")
    yield Document(paper(risks(13), risks(1000), variant(prose(1)), variant(LISTS)))


def blocks_of(typesetter, passages):
    sources = (source for passage in passages for source in typesetter.sources(passage))
    return list(dict.fromkeys(html for html, _ in sources))


def styled(folder, css, **options):
    (folder / "custom.css").write_text(css, encoding="utf-8")
    return Layout(templates=folder, **options)


@pytest.mark.parametrize("kind", ["usual", "large", "styled", "hyphenated"])
def test_what_is_set_is_what_weasyprint_would_lay_out(kind, tmp_path):
    layout = {
        "usual": Layout(),
        "large": Layout(large_print=True),
        "styled": styled(tmp_path, KNOWN_CSS),
        "hyphenated": Layout(language=find_language("de")),
    }[kind]
    contents, typesetter = Contents(layout), Typesetter(layout)
    for document in documents():
        contents.plan(document)
    calls = (call for portion in contents.portions for call in calls_in(portion, layout))
    everything = blocks_of(typesetter, [call[0] for call in calls if not isinstance(call, str)])
    quick = {html: block for html in everything if (block := typesetter.set_plainly(html))}
    assert any("<li>" in html for html in quick)
    assert len(quick) > 0.85 * len(everything)
    fresh = Typesetter(layout)
    laid_out = fresh.painted(list(quick))
    glyphs = typesetter.glyph_set(quick.values()).glyphs
    for font, expected in fresh.glyph_set(laid_out).glyphs.items():
        assert {number: glyph for number, glyph in glyphs[font].items() if glyph.text.strip()} == {
            number: glyph for number, glyph in expected.items() if glyph.text.strip()
        }
    for (html, block), expected in zip(quick.items(), laid_out, strict=True):
        assert difference(block, expected, glyphs) is None, html
        assert block.glyphs == expected.glyphs, html


def test_the_comparison_sees_one_digit_and_a_small_shift():
    typesetter = Typesetter(Layout())
    blocks = typesetter.painted(
        ["<p>It is 12.</p>", "<p>It is 13.</p>", '<p style="padding-left:.3px">It is 12.</p>']
    )
    glyphs = typesetter.glyph_set(blocks).glyphs
    assert [difference(blocks[0], other, glyphs) is None for other in blocks] == [True, False, False]


def test_what_the_setter_does_not_know_is_left_to_weasyprint(tmp_path):
    rules = (
        *(
            "letter-spacing: 1px",
            "text-indent: 1em",
            "text-transform: uppercase",
            "text-decoration: underline",
        ),
        *(
            "border: 1px dotted",
            "border-radius: 2px",
            "color: rgb(0 0 0 / 50%)",
            "float: right",
            "width: 1em",
        ),
        *(
            "direction: rtl",
            "word-spacing: 1px",
            "margin-inline-start: 1em",
            "padding: 1%",
            "text-align-last: right",
        ),
        *("background: linear-gradient(red, blue)", "width: calc(100% - 1em)", "display: flex", "columns: 2"),
    )
    css = (
        "".join(f".rule{i} {{ {rule} }}" for i, rule in enumerate(rules)) + ".quoted::before { content: '>' }"
    )
    typesetter = Typesetter(styled(tmp_path, css))
    words = "Several words " * 20
    assert typesetter.set_plainly(f"<div><p>{words}</p></div>")
    for name in ("quoted", *(f"rule{i}" for i in range(len(rules)))):
        assert not typesetter.set_plainly(f'<div class="{name}"><p>{words}</p></div>'), name
    for html in (
        "שלום",
        "e\u0301",
        "soft\xadly",
        "a<br>b",
        '<a href="https://a.org">a</a>',
        "<b>open",
        "x" * 300,
    ):
        assert not typesetter.set_plainly(f"<p>{html}</p>"), html


def test_a_block_is_the_same_whatever_was_set_before_it():
    texts = [risks(n).text for n in (2, 3, 71)] + [prose(2)]
    passages = [Passage("question.html", "statement", (text, ())) for text in texts]
    forwards = Typesetter(Layout()).lay_out(passages)[0]
    assert forwards[::-1] == Typesetter(Layout()).lay_out(passages[::-1])[0]
    assert forwards[0] != forwards[1]


def test_forgetting_pictures_never_puts_one_in_anothers_gap(tmp_path):
    template = (
        '<% set motto = phrase("$e = 2$") %><% macro notice(text) %><p><< phrase(text) >> << motto >></p>'
    )
    (tmp_path / "front.html").write_text(template + "<% endmacro %>", encoding="utf-8")
    first, second = ([Passage("front.html", "notice", (text,))] for text in ("$1$", "$7$ and $8$"))
    typesetter = Typesetter(Layout(templates=tmp_path))
    before = typesetter.lay_out(second)[0]
    typesetter.lay_out(first)
    typesetter.forget()
    assert typesetter.lay_out(second)[0] == before
