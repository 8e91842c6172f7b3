import mathra
import pytest

from problemgen.render.pictures.breaking import pieces
from problemgen.render.pictures.formula import FormulaError, typeset
from problemgen.render.press.fonts.glyphs import maths_glyph

LONG = (
    r"\ell(\beta) = \sum_i y_i \ln p_i + \sum_i (1 - y_i) \ln(1 - p_i) = -3 \ln 2 + 4 \ln 3 \le -x^{a+b} - 1"
)


@pytest.mark.parametrize(
    ("tex", "copied"),
    [
        (r"\beta_0 + x^2 \le \ln 10", "β0+x2≤ln10"),
        (r"\sum \left(\frac{h}{7}\right) \sqrt{y}", "∑(h7)√y"),
        (r"e^{e^{-z}} \in \mathbb{R}", "ee−z∈ℝ"),
    ],
)
def test_the_glyph_table_matches_the_font_inside_mathra(tex, copied):
    assert "".join(maths_glyph(glyph.outline).text for glyph in typeset(tex, True).glyphs) == copied


@pytest.mark.parametrize(
    "tex", [r"\frac{1}{2}", r"\frac{p}{1-p}", r"\frac{g_1}{h^2}", r"\frac{\sqrt{y}}{\sqrt{b}}"]
)
def test_small_fractions_are_closed_up_but_clear_of_their_bar(tex):
    picture = typeset(tex)
    for glyph in picture.glyphs:
        bottom, top = (glyph.y + edge * glyph.scale for edge in (glyph.outline.bottom, glyph.outline.top))
        assert bottom > 292 + 60 or top < 224 - 60
        assert -picture.depth - 1 <= bottom < top <= picture.height + 1
    assert typeset(r"\frac{1}{2}").height + typeset(r"\frac{1}{2}").depth < 1300


@pytest.mark.parametrize("name", ["phi", "epsilon", "vartheta", "varrho", "varpi", "varkappa"])
def test_every_small_greek_letter_is_italic(name):
    upright = mathra.tex_to_svg(f"\\{name}")
    for picture in (typeset(f"\\{name}"), typeset(f"\\{name}", True)):
        (glyph,) = picture.glyphs
        assert f'-g{glyph.outline.number}"' not in upright
        assert f">{picture.text}</text>" in upright
        assert picture.speech == name.removeprefix("var")


def test_fractions_in_the_rows_of_a_matrix_do_not_touch():
    _, two, three, _ = typeset(r"\begin{matrix}\frac12\\\frac34\end{matrix}", True).glyphs
    assert two.y - (three.y + three.outline.top * three.scale) > 300


@pytest.mark.parametrize(
    "tex", [r"-\frac{1}{2}x", r"\left(\left[\frac{a^{2}}{b}\right]\right)", r"x^\frac12"]
)
def test_closing_up_never_changes_what_is_printed(tex):
    drawn = mathra.tex_to_svg(tex, display=False)
    assert len(typeset(tex).glyphs) == drawn.count("<use ")
    assert f">{typeset(tex).speech}</title>" in drawn


def test_an_arrays_vertical_rule_runs_beside_its_rows():
    picture = typeset(r"\left(\begin{array}{cc|c}1&2&3\\4&5&6\end{array}\right)", True)
    (rule,) = picture.shapes
    ys = [float(point.split()[1]) for point in rule.path.strip("MZ ").split(" L")]
    assert -picture.depth - 30 < min(ys) < -800
    assert 1300 < max(ys) < picture.height + 30


@pytest.mark.parametrize("display", [False, True])
@pytest.mark.parametrize(
    "tex",
    [
        LONG,
        r"p_1 = \frac12, \quad p_2 = -\frac13, \qquad r = 2 \times 3 \times 4 \times 5 \times 6 \ne 7",
        r"\{" + ", ".join(f"(-{n}, {n})" for n in range(9)) + r"\}",
        " - ".join(f"a_{n}" for n in range(30)),
    ],
)
def test_the_pieces_of_a_long_formula_add_up_to_the_whole(tex, display):
    whole, cut = typeset(tex, display), pieces(tex, display)
    assert len(cut) > 1 or whole.width < 19_000
    assert sum(piece.width for piece in cut) == pytest.approx(whole.width, abs=5)
    assert [g.outline for piece in cut for g in piece.glyphs] == [g.outline for g in whole.glyphs]


@pytest.mark.parametrize("tex", [rf"\color{{red}} {LONG}", rf"{LONG} \over 2", rf"\left({LONG}\right)"])
def test_a_formula_is_not_cut_where_that_would_change_it(tex):
    assert len(pieces(tex, False)) == 1


@pytest.mark.parametrize(
    ("tex", "cause"),
    [(r"x + \oops", r"column 5.*\\oops"), (r"\text{中}", "中"), ("x" * 10_001, "longer than")],
)
def test_bad_latex_is_refused_with_its_cause(tex, cause):
    with pytest.raises(FormulaError, match=cause):
        typeset(tex)
