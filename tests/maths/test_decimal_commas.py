import pytest

from problemgen.maths.printing.decimal_commas import local_prose
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("It is $2.135$, or 2.14.", "It is $2{,}135$, or 2,14."),
        (r"$[0.5, 1.5)$ and $\{1,\ 2\}$", r"$[0{,}5; 1{,}5)$ and $\{1;\ 2\}$"),
        (r"$$a = 0.5, \qquad b = f(x, 2),$$", r"$$a = 0{,}5, \qquad b = f(x; 2),$$"),
        ("$(0.5,1)$", "$(0{,}5;1)$"),
        ("$(0.5,100)$ and $N(5,100.5)$", "$(0{,}5;100)$ and $N(5;100{,}5)$"),
        ("$x = 1,234.5 + f(12{,}345{,}678.9)$", r"$x = 1\,234{,}5 + f(12\,345\,678{,}9)$"),
        ("It costs 1,234.50.", "It costs 1\N{NO-BREAK SPACE}234,50."),
        ("$F_{2,100.5}$", "$F_{2;100{,}5}$"),
        ("$t_{9, 0.975} + n_{i,j}$", "$t_{9; 0{,}975} + n_{i,j}$"),
        (r"$0.5 \\[1.5pt] \text{at 2.5, say}\,x$", r"$0{,}5 \\[1.5pt] \text{at 2,5, say}\,x$"),
        (r"Of $0.5$, $\frac{1}{2}$, $p$ is one.", r"Of $0{,}5$; $\frac{1}{2}$, $p$ is one."),
        ("At 0.5, 1, 1.5 and (0, 1/2).", "At 0,5; 1; 1,5 and (0; 1/2)."),
        ("| 0.25 | $0.75$ |", "| 0,25 | $0{,}75$ |"),
        ("Sections 2.1 and 2.2 give 0.5.", "Sections 2.1 and 2.2 give 0,5."),
    ],
)
def test_decimals_take_commas_and_lists_semicolons(english, german):
    assert local_prose(english) == english
    with speaking(find_language("de")):
        assert local_prose(english) == local_prose(german) == german


@pytest.mark.parametrize(
    "prose",
    [
        "Type `qnorm(0.975, 0, 1)`.",
        "```\nx <- c(0.5, 1)\n```",
        "Aufgabe 3.2, R 4.3.1, am 1.2.2027, lab2.1.csv",
        "[Notes](notes/2.1) at https://example.org/2.1",
        r"$\rule{0.5cm}{0.4pt} \hskip 0.5em \raisebox{0.5ex}{a}$",
        r"Step 2\.1",
        "2.500 Euro, 1.000 Personen, 0,5 und $0,5$",
        "In 2019, 40 came.",
    ],
)
def test_what_is_no_decimal_point_stays(prose):
    with speaking(find_language("de")):
        assert local_prose(prose) == prose
