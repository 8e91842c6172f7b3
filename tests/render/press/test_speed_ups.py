"""What only saves time must change no byte."""

import pickle

import pytest

from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.render.practice import write_practice
from problemgen.support.cores import core_count
from tests.render.scripts import run_script

UNUSUAL_CSS = """
.statement { margin-inline-start: 2em; border-block-end: thin dotted }
.ask.first { background: linear-gradient(white, silver); padding-top: 1% }
.table table { border-collapse: collapse }
.table td { border: 1px solid }
.under { text-decoration: underline }
.options { color: rgb(0 0 0 / 50%); width: calc(100% - 9em) }
li::marker { color: red }
"""
WITHOUT_SHORTCUTS = """
import re
from problemgen.render.press.weasy import painting, shortcuts
shortcuts.take_shortcuts = lambda: None
painting._PLAIN_TEXT = re.compile(b"(?!)")
"""
DIGESTS = """
from hashlib import sha256
from pathlib import Path
from problemgen.render.documents import Document, Layout
from problemgen.render.pdf import pdf_bytes
from problemgen.render.press.weasy.typesetter import Typesetter
Typesetter.set_plainly = lambda *_: None
from tests.render.samples import PAPER, paper, risks, variant
other = paper(*PAPER.variants, risks(13), variant("- one $x$\\n- two\\n\\n1. three\\n2. " + "long " * 50))
for layout in (Layout(), Layout(large_print=True, templates=Path("..", "templates"))):
    for document in (Document(PAPER), Document(other, "reveal"), Document(other, "key")):
        print(sha256(pdf_bytes(document, layout)).hexdigest())
"""


def test_the_shortcuts_through_weasyprint_change_nothing(tmp_path):
    for name in ("templates", "with", "without"):
        (tmp_path / name).mkdir()
    (tmp_path / "templates" / "custom.css").write_text(UNUSUAL_CSS, encoding="utf-8")
    digests = run_script(tmp_path / "with", DIGESTS).split()
    assert len(set(digests)) == 6
    assert digests == run_script(tmp_path / "without", WITHOUT_SHORTCUTS + DIGESTS).split()


def test_a_paper_reaches_a_worker_without_sympy():
    assert b"problemgen.maths" not in pickle.dumps(make_paper(load_sheet(["logistic"]), "5"))


@pytest.mark.skipif(core_count() == 1, reason="One core typesets nothing in the background.")
def test_a_sheet_typeset_ahead_is_the_same_and_its_faults_are_reported(tmp_path):
    (tmp_path / "bad.yaml").write_text(
        "{title: Bad, style: computation, minutes: 1, solve: {x: 1}, text: $\\oops$,"
        " parts: [{ask: Find it., answers: {x: {}}, solution: It is 1.}]}",
        encoding="utf-8",
    )
    output = run_script(
        tmp_path,
        """
import click
from problemgen.cli.main import main
main("sheet logistic/roc-auc --seed 5 --solutions -o background.pdf".split(), standalone_mode=False)
try:
    main(["sheet", "bad.yaml"], standalone_mode=False)
except click.ClickException as error:
    print(error)
print("weasyprint" in sys.modules)
""",
    )
    assert r"$\oops$ cannot be typeset" in output and output.endswith("False\n")
    write_practice(
        make_paper(load_sheet(["logistic/roc-auc"]), "5"), "5", {"solutions": tmp_path / "here.pdf"}
    )
    assert (tmp_path / "background.pdf").read_bytes() == (tmp_path / "here.pdf").read_bytes()
