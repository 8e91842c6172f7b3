import os
import subprocess
import sys
from ctypes.macholib.dyld import dyld_find
from dataclasses import replace
from types import SimpleNamespace

import pikepdf
import psutil
import pytest

from problemgen.errors import UserError
from problemgen.render import pdf
from problemgen.render.documents import Document, Stamp
from problemgen.render.pdf import PdfFile, pdf_bytes, write_pdfs
from problemgen.render.press.weasy import pango
from problemgen.render.press.weasy.pango import install_command
from problemgen.support.cores import all_cores, keeping_workers
from tests.render.samples import PAPER, page_texts, paper, risks, text_of, variant
from tests.render.scripts import run_script


def test_a_batch_from_an_unguarded_script_gives_the_same_files_as_one_at_a_time(tmp_path):
    output = run_script(
        tmp_path,
        """
from pathlib import Path
from problemgen.render.documents import Document
from problemgen.render.pdf import PdfFile, write_pdfs
from tests.render.samples import paper, risks
print("started")
pool = [risks(n) for n in range(2, 9)]
files = [
    PdfFile(Path(view, f"{i}.pdf"), [Document(paper(pool[i % 7]), view, f"Student {i}")])
    for i in range(100)
    for view in ("sheet", "solutions")
]
shares = []
write_pdfs(files, progress=shares.append)
print(shares == sorted(shares), shares[-1], "weasyprint" in sys.modules)
""",
    )
    assert output.split() == ["started", "True", "1.0", "False"]
    assert len(list(tmp_path.glob("s*/*"))) == 200
    for i, view in ((0, "sheet"), (57, "sheet"), (99, "solutions")):
        alone = pdf_bytes(Document(paper(risks(i % 7 + 2)), view, f"Student {i}"))
        assert (tmp_path / view / f"{i}.pdf").read_bytes() == alone


def test_workers_leave_when_their_parent_is_killed():
    script = (
        "import time; from problemgen.support.cores import all_cores\n"
        "with all_cores() as pool:\n"
        "    print(pool.submit(str, 'ready').result(), flush=True); time.sleep(100)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert parent.stdout.readline().strip() == b"ready"
        parent.kill()
        # The workers share this pipe, so it ends only when they have all gone.
        assert parent.communicate(timeout=30)[0] == b""


def test_a_users_mistake_comes_back_from_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_SMALL_JOB", 0)
    with pytest.raises(UserError, match="oops"):
        write_pdfs([PdfFile(tmp_path / "a.pdf", [Document(paper(variant(r"$\oops$")))])])
    assert list(tmp_path.iterdir()) == []


def test_laid_out_solutions_wait_beside_the_solutions_and_a_killed_runs_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_SMALL_JOB", 0)
    abandoned = tmp_path / "private" / ".problemgen-spool-killed"
    abandoned.mkdir(parents=True)
    (abandoned / "portions").touch()
    files = [
        PdfFile(tmp_path / "students" / "a.pdf", [Document(PAPER)]),
        PdfFile(tmp_path / "private" / "a.pdf", [Document(PAPER, "solutions")]),
    ]
    spools = set()
    write_pdfs(files, progress=lambda _: spools.update(path.parent for path in tmp_path.rglob("portions")))
    (spool,) = spools
    assert spool.parent == tmp_path / "private" and spool != abandoned
    assert sorted(tmp_path.glob("*/*")) == sorted(file.path for file in files)


def test_each_sheet_of_a_print_file_starts_on_a_fresh_leaf(tmp_path):
    papers = {"Ada": paper(risks()), "Bo": PAPER, "Cy": paper(risks())}
    path = tmp_path / "print.pdf"
    write_pdfs([PdfFile(path, [Document(p, name=name, identity=name) for name, p in papers.items()])])
    pages = page_texts(path)
    assert [next((name for name in papers if name in page), page) for page in pages] == [
        *("Ada", ""),
        *("Bo", "Bo"),
        *("Cy", ""),
    ]
    with pikepdf.open(path) as file:
        assert "/AcroForm" not in file.Root


def test_a_sheet_written_with_the_pile_is_the_same_as_one_written_alone(tmp_path):
    papers = {"AAAAA": paper(risks()), "BBBBB": PAPER, "CCCCC": paper(risks())}
    pile = [Document(each, name=code, stamp=Stamp("TEST", code)) for code, each in papers.items()]
    # The last has the stamp of a sheet in the pile, but other pages.
    own = [replace(pile[0], identity="a"), replace(pile[1], identity="b"), replace(pile[2], notice="Late")]
    files = [PdfFile(tmp_path / f"{document.name}.pdf", [document]) for document in own]
    write_pdfs([*files, PdfFile(tmp_path / "print.pdf", pile)])
    assert [file.path.read_bytes() for file in files] == list(map(pdf_bytes, own))


def test_a_character_that_no_font_has_is_reported_and_printed_as_its_code(tmp_path):
    (warning,) = write_pdfs([PdfFile(tmp_path / "a.pdf", [Document(PAPER, name="A\U000e0a00\U0010fff0B")])])
    assert "No font on this computer can print U+10FFF0" in warning
    assert "[U+10FFF0]B" in text_of(tmp_path / "a.pdf")


def test_without_pango_html_works_and_pdf_gives_the_install_command(tmp_path):
    output = run_script(
        tmp_path,
        """
import cffi
def no_library(*arguments):
    raise OSError("cannot load library")
cffi.FFI.dlopen = no_library
from problemgen.errors import UserError
from problemgen.render.documents import Document
from problemgen.render.html import html_page
from problemgen.render.pdf import pdf_bytes
from tests.render.samples import PAPER
print("<svg" in html_page(Document(PAPER, "reveal")), "sympy" in sys.modules)
try:
    pdf_bytes(Document(PAPER))
except UserError as error:
    print(error)
""",
    )
    assert output.startswith("True False\nPDFs need the Pango library")
    assert install_command() in output


def test_homebrews_libraries_are_found_on_macos(tmp_path, monkeypatch):
    (library := tmp_path / "libpango-1.0.dylib").touch()
    monkeypatch.setattr(pango, "_HOMEBREW", (str(tmp_path),))
    monkeypatch.setattr(pango, "sys", SimpleNamespace(platform="darwin", modules={}))
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/usr/lib")
    pango.load_weasyprint()
    # This is the search that WeasyPrint's loader falls back on there.
    assert dyld_find(library.name) == str(library)


@pytest.mark.parametrize(
    ("system", "release", "command"),
    [
        ("darwin", {"ID": ""}, "brew install"),
        ("win32", {"ID": ""}, "mingw-w64"),
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install"),
        ("linux", {"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "dnf install"),
        ("linux", {"ID": "other"}, "conda install"),
    ],
)
def test_the_install_command_suits_the_system(monkeypatch, system, release, command):
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: release)
    monkeypatch.setattr("sys.platform", system)
    assert command in install_command()


def test_kept_workers_serve_each_use_and_end_with_the_last():
    with keeping_workers():
        with all_cores() as first:
            worker = first.submit(os.getpid).result()
        with all_cores() as second:
            assert second is first and psutil.pid_exists(worker)
    assert not psutil.pid_exists(worker)
