"""Variants built by hand, so that these tests depend on no bank. Every secret text holds `SECRET`."""

import io
from math import exp

import pikepdf
import pypdfium2

from problemgen.answers.records import Key, Mistake, Shape
from problemgen.questions.paper import Heading, Paper
from problemgen.questions.variant import Answer, Axis, Figure, Givens, Part, RubricPoint, Trace, Variant

SECRET = "Zebedee"
GIVENS = Givens({}, {}, {})
SLIP = Mistake("1", r"That is $\frac{p_1}{p_2}$, a ratio of *probabilities*.")


def answer(name, label="", kind="exact", marks=1, on_paper=False, **printed):
    key = Key(kind, "987654", on_paper=on_paper, mistakes=(SLIP,))
    shape = Shape(rows="row by row" in printed.get("hint", ""))
    return Answer(name, label, marks, key, f"{SECRET} model", f"{SECRET} $987654$", shape=shape, **printed)


def variant(text="", *parts, title="A question", figures=()):
    parts = parts or (Part("a", "Find it.", (answer("x", "$x$"),), f"{SECRET} says so."),)
    return Variant("bank/question", title, "computation", 5, text, parts, GIVENS, figures)


def paper(*variants):
    return Paper(Heading("Week 3", "STAT 201", "Show your *working*."), variants)


def axis(label, low, high, *ticks):
    return Axis(label, low, high, tuple((tick, f"${tick:g}$") for tick in ticks))


SIGMOID = Figure(
    "A curve rising from 0 to 1",
    axis("$z$", -4, 4, -4, -2, 0, 2, 4),
    axis(r"Probability $\sigma(z)$", 0, 1, 0, 0.5, 1),
    (
        Trace("area", ((0, 0), (0, 0.5), (9, 0.5), (9, 0)), legend="shaded"),
        Trace("line", tuple((z / 10, 1 / (1 + exp(-z / 10))) for z in range(-50, 51)), legend="logistic"),
        Trace("line", ((-4, -0.5), (4, 1.5)), "dashed", legend=r"tangent, slope $\frac14$"),
        Trace("points", ((0, 0.5), (2, 0.88)), marker="circle", labels=("$A$", "$B$"), sizes=(1, 3)),
    ),
    grid=True,
    caption="The logistic curve and its tangent.",
)
BLANK_AXES = Figure("Blank axes", axis("False positive rate", 0, 1, 0, 1), axis("$y$", 0, 1, 0, 1), (), 4, 4)


def risks(n=2):
    """Short answers, a table and a display."""
    text = (
        rf"A seed germinates with probability $\frac{{1}}{{{n}}}$ if soaked, "
        rf"and $\frac{{1}}{{{n + 2}}}$ if not. "
        r"The model is $\ln\frac{p}{1-p} = \beta_0 + \beta_1 x$, where $x = 1$ for a soaked seed ($n$th of "
        "many) and the counts are these:\n\n"
        f"| Group | $P(y|x)$ | Failed |\n|---|--:|--:|\n"
        f"| Soaked | {n}0 | 12 |\n| Dry | 7 | $\\frac{{3}}{{4}}$ |"
    )
    first = (
        answer("rr", "RR"),
        answer("odds", "OR", marks=2),
        answer("p", r"$\hat p$", "number", hint="2 d.p."),
    )
    return variant(
        text,
        Part(
            "a",
            "Find the relative risk and the odds ratio for soaking.",
            first,
            rf"{SECRET} found that $$\text{{OR}} = \frac{{p_1/(1-p_1)}}{{p_2/(1-p_2)}} = {n + 1}.$$ Yes.",
        ),
        Part(
            "b", "Give the slope exactly.", (answer("slope", r"$\beta_1$"),), rf"{SECRET}: it is $\ln {n}$."
        ),
        title="Two ways to compare risks",
    )


def mixed():
    """Options, prose, a sketch and figures."""
    rubric = (RubricPoint(f"{SECRET} names the cause", 1), RubricPoint("Says what to do", 1))
    choice = answer("best", kind="choice", ask="Which fits?", options=("the line", "the curve", r"$\beta$"))
    order = answer("proof", "Order", "order", options=("Hence it rises.", "Differentiate $e^{-z}$."))
    return variant(
        "Look at the curve.",
        Part("a", "Compare the two fits.", (choice, order), f"{SECRET} prefers the curve."),
        Part("b", "Explain why.", (answer("why", kind="text", marks=2, rubric=rubric),), "It is bounded."),
        Part(
            "c",
            "Sketch the ROC curve.",
            (answer("sketch", kind="text", on_paper=True),),
            f"{SECRET} drew this.",
            figures=(BLANK_AXES,),
            solution_figures=(SIGMOID,),
        ),
        title="Curves",
        figures=(SIGMOID, BLANK_AXES),
    )


PAPER = paper(risks(), mixed())


def opened(source):
    return pypdfium2.PdfDocument(io.BytesIO(source) if isinstance(source, bytes) else source.read_bytes())


def _with_overlays_in_pages(source):
    data = source if isinstance(source, bytes) else source.read_bytes()
    if b"/Watermark" not in data:
        return data
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ")
            for note in page.get("/Annots", ()):
                if note.Subtype == "/Watermark":
                    page.contents_add(
                        b" %s Do" % page.add_resource(note.AP.N, pikepdf.Name.XObject).unparse()
                    )
        pdf.save(changed := io.BytesIO())
    return changed.getvalue()


def page_texts(source):
    """As PDFium extracts it, with each page's hidden solutions and buttons after the rest of it."""
    with opened(_with_overlays_in_pages(source)) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def text_of(source):
    return " ".join(page_texts(source))
