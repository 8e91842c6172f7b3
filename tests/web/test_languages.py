"""Whole jobs in German, and in a made-up language that shows up any English."""

import json
import re
import zipfile
from contextlib import closing
from html import unescape
from io import BytesIO

import pikepdf
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import problemgen
from benchmarks.server import serving
from problemgen.cli.main import main
from problemgen.course.export_questions import export_autograder, export_issued_quiz
from problemgen.course.grading.feedback import feedback_document
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.release import release
from problemgen.lms.reading.pdf_forms import printed_text
from problemgen.lms.systems.gradescope import autograder
from problemgen.render.documents import Document
from problemgen.render.pdf import PdfFile, pdf_bytes, write_pdfs
from problemgen.web.practice.question_pages import practice_app
from problemgen.web.site import Site
from tests.course.classroom import hand_in, people, scores, sheet
from tests.web.made_up_language import MADE_UP, english_in, made_up_file, text_of
from tests.web.pages import box, student_urls
from tests.web.visitors import Visitors, due_in

QUESTION = """
title: Anteile
given:
  k: integer(11, 39)
text: >
  Die Erkrankungswahrscheinlichkeit ist $<< dec(k / 200, 3) >>$.
  Überlebenswahrscheinlichkeit Überlebenswahrscheinlichkeit Überlebenswahrscheinlichkeit
  Überlebenswahrscheinlichkeit Überlebenswahrscheinlichkeit Überlebenswahrscheinlichkeit
parts:
  - ask: Rechnen Sie.
    answers:
      rest: {kind: number, value: 2 + k / 200, dp: 3, marks: 1.5}
      beide: {kind: list, value: "[k / 2, k / 4]"}
      wahl: {options: {ja: Ja, nein: Nein}, value: ja}
      grund: {kind: text, rubric: Darum.}
    solution: Darum.
"""


def sources(folder, language, question=QUESTION):
    (folder / "anteile.yaml").write_text(question, "utf-8")
    (folder / "blatt.yaml").write_text(f"language: {language}\ntime: 90\nquestions: [anteile]", "utf-8")
    return [str(folder / "blatt.yaml")]


def assignment(folder, language):
    return create_store(folder / "hw", problemgen.load_sheet(sources(folder, language)), people(2), seed="a")


def typed_key(store, student):
    k = int(store.paper(sheet(store, student)).variants[0].givens.values["k"])
    return {"1a_rest": f"2,{5 * k:03}", "1a_beide": f"{k / 2}; {k / 4}".replace(".", ",")}


def test_no_english_is_left_and_the_file_is_needed_only_once(tmp_path):
    made_up_file(tmp_path / "xx.po")
    assignment(tmp_path, "xx.po").close()
    practice = practice_app([problemgen.load_sheet(sources(tmp_path, "xx.po"))]).test_client()
    (tmp_path / "xx.po").unlink()
    with problemgen.Store.open(tmp_path / "hw") as store, closing(Site(store)) as site:
        due_in(store, 3600, penalty=10)
        student = Visitors(site).student()
        standing = student.save("1a_rest", "2,1(").json["standing"]
        texts = [standing["headline"], standing["detail"], student.get("handed-in.txt").text]
        assert standing["headline"] == MADE_UP
        pages = [standing["notice"], student.get().text, student.get("nowhere").text]
        pages.append(student.post("read", {"answers": {"1a_rest": "2,1("}}).json["1a_rest"]["html"])
        texts += [printed_text(student.get("sheet.pdf").data), student.upload(b"no").json["error"]]
        release(store, "now", "test")
        pages.append(student.get().text)
        texts.append(printed_text(student.get("feedback.pdf").data))
        quiz = re.findall("<questiontext.*?</generalfeedback>", export_issued_quiz(store).data.decode(), re.S)
        pages += [re.sub(r"\{\d+:.*?\}", "", unescape(re.sub("<[^>]*>", "", each))) for each in quiz]
    pages += [practice.get(path).text for path in ("/", "/question/anteile?seed=1")]
    checked = practice.post("/check/anteile?seed=1", json={"answers": {"1a_rest": "3", "1a_grund": "ja"}})
    pages += [each["html"] for each in checked.json.values()]
    for text in [*texts, *map(text_of, pages)]:
        assert MADE_UP in text
        assert english_in(re.sub(r"\w{4}-\w{5}-\w{3}", "", text), QUESTION) == set()


def test_a_german_assignment_is_marked_in_german_from_an_english_thread(tmp_path):
    with assignment(tmp_path, "de") as store:
        issue_more(store, people(3)[2:], "test")
        hand_in(store, "003", typed_key(store, "003") | {"1a_wahl": "", "1a_grund": ""})
        assert scores(store, "003") == [1.5, 1, 0, 0]
        data = pdf_bytes(feedback_document(store, sheet(store, "003")))
        with zipfile.ZipFile(BytesIO(export_autograder(store).data)) as bundle:
            bundle.extractall(tmp_path / "source")
    text = printed_text(data)
    assert "Gesamt: 2,5 von 4,5" in text and "Das ist auf 3 Nachkommastellen richtig." in text
    with pikepdf.open(BytesIO(data)) as pdf:
        assert pdf.Root.Lang == "de"
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission" / "a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "submission_metadata.json").write_text('{"users": []}')
    autograder.run(tmp_path)
    assert (
        "Die Datei ist beschädigt"
        in json.loads((tmp_path / "results" / "results.json").read_bytes())["output"]
    )


def test_a_question_is_hyphenated_in_its_own_language(tmp_path):
    def breaks(question):
        paper = problemgen.make_paper(problemgen.load_sheet(sources(tmp_path, "de", question)), "1")
        files = {"sheet": tmp_path / "a.pdf", "reveal": tmp_path / "a.html"}
        problemgen.write_practice(paper, "1", files)
        html = files["reveal"].read_text("utf-8")
        whole = printed_text(files["sheet"].read_bytes()).count("Überlebenswahrscheinlichkeit")
        return whole < 6, re.findall(r'<(?:html|section)[^>]* lang="(\w+)"', html)

    assert breaks(QUESTION) == (True, ["de"])
    assert breaks(f"language: en{QUESTION}") == (False, ["de", "en"])
    assert problemgen.load_sheet(["logistic/roc-auc"], language="de").items[0].question.language == "en"


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_longer_caption_leaves_room_for_an_id(tmp_path, language):
    paper = problemgen.make_paper(problemgen.load_sheet(sources(tmp_path, language)), "1")
    placed = []
    file = PdfFile(tmp_path / "a.pdf", [Document(paper)], on_placed=placed.extend)
    write_pdfs([file], problemgen.Layout(large_print=True))
    assert next(box.width for box in placed[0][0].boxes if box.field == "problemgen_student_id") > 35


def test_a_practice_pdf_knows_its_language(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources(tmp_path, "de")

    def run(command):
        return CliRunner().invoke(main, command.split()).output

    run("sheet blatt.yaml --language fr --fillable -o a.pdf")
    with pikepdf.open("a.pdf", allow_overwriting_input=True) as pdf:
        field = next(each for each in pdf.Root.AcroForm.Fields if each.T == "1a_rest")
        assert field.TU == "1a.1 (3 déc.)"
        field.V = "9,135"
        pdf.save()
    assert "Ce n’est pas la bonne valeur." in run("mark a.pdf --questions anteile.yaml")


@pytest.mark.parametrize("language", ["nl", "gone.po", "../out.po"])
def test_a_sheet_files_language_is_checked_where_it_stands(tmp_path, language):
    with pytest.raises(problemgen.UserError, match=r"blatt\.yaml, line 1"):
        problemgen.load_sheet(sources(tmp_path, language))


def test_the_scripts_speak_the_pages_language(tmp_path, visit):
    with assignment(tmp_path, "fr") as store, serving(store.folder):
        due_in(store, 600)
        page = visit(student_urls(store)["001"])
        box(page, "1a_rest").fill("2,135")
        expect(page.locator("#headline")).to_have_text("Tout est enregistré et rendu")
        expect(page.locator("#countdown")).to_contain_text(
            "Les cases se verrouillent dans moins de 10 minutes"
        )
        expect(page.locator(".contents .left")).to_have_text("encore 3")
