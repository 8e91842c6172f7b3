from dataclasses import replace

import pytest

from problemgen.render.html import formula_html, prose_html, prose_mathjax
from problemgen.render.problems import figure_problems, prose_problems
from tests.render.samples import SIGMOID


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("$a*b$ and $c*d$", r"\(a*b\) and \(c*d\)"),
        ("**$x_1$** and *$y_2$*", r"<strong>\(x_1\)</strong> and <em>\(y_2\)</em>"),
        ("$x<y$", r"\(x&lt;y\)"),
        ("It costs $5 or $6.", "It costs $5 or $6."),
        ("It costs $5, so $x = 5$.", r"It costs $5, so \(x = 5\)."),
        (r"\$x\$ and $\$3$", r"$x$ and \(\$3\)"),
        ("$2 $ and $3$", r"\(2 \) and \(3\)"),
        ("`$x$`", "<code>$x$</code>"),
        ("so $$a\n- b$$.", "so \\[a\n- b.\\]"),
        ('"(c)" isn\'t', "“(c)” isn’t"),
        ("<b onclick=x>hi</b>", "&lt;b onclick=x&gt;hi&lt;/b&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
    ],
)
def test_markdown_and_formulas_are_told_apart(text, html):
    assert prose_mathjax(text, inline=True) == html


def test_a_bar_in_a_formula_does_not_split_a_table_cell():
    html = prose_mathjax("| $P(a|b)$ | n |\n|---|---|\n| 1 | 2 |")
    assert r"<th>\(P(a|b)\)</th>" in html
    assert html.count("<th>") == 2


def test_images_are_never_loaded():
    assert "<img" not in prose_html("![x](picture.png) ![y](data:image/png;base64,AAAA) <img src=x>")


def test_formulas_are_spoken():
    assert 'aria-label="x squared"' in prose_html("$x^2$")


def test_a_fragment_shows_latex_that_cannot_be_typeset_as_text():
    assert formula_html(r"\oops<b>") == r"<code>\oops&lt;b&gt;</code>"
    assert prose_html(r"($\oops$)") == r"<p>(<code>\oops</code>)</p>"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (r"$\oops$", "cannot be typeset"),
        (r"$$\frac{" + "a + " * 40 + "b}{2}$$", "cannot be broken to fit"),
        ("so $x is 2", "no partner"),
        (r"so \beta is 2", "LaTeX outside"),
        ("![a](b.png)", "`image`"),
        ("| a |\n|---|\n| 1 | $x$ |", "more cells"),
    ],
)
def test_problems_are_listed_for_authors(text, problem):
    (found,) = prose_problems(text)
    assert problem in found


def test_sound_prose_has_no_problems():
    assert prose_problems(r"For \$3 or $4, `\n` and $$" + "a + " * 40 + "b$$") == []
    assert figure_problems(SIGMOID) == []


def test_a_figures_labels_are_checked():
    (found,) = figure_problems(replace(SIGMOID, x=replace(SIGMOID.x, label=r"$\oops$")))
    assert r"\oops" in found
