import json
import logging
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from benchmarks.serving import measure
from problemgen.bundled import TEMPLATES
from problemgen.course.store.database import dump
from problemgen.render.documents import Layout
from problemgen.web.server import _Discreet
from tests.course.classroom import QUESTIONS, gradebook, read_csv, right, run, write_csv
from tests.web.pages import student_urls
from tests.web.visitors import answers


def ask(server, url, values=None, headers=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        headers = {"Content-Type": "application/json"} | (headers or {})
        connection.request(
            "POST" if values else "GET", urlsplit(url).path, values and json.dumps(values), headers
        )
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def save(server, url, field, text, before=""):
    changes = {field: {"text": text, "over": [before]}}
    _, reply = ask(server, url + "save", {"attempt": 1, "tab": "", "sequence": 0, "changes": changes})
    return json.loads(reply)["saved"] == [field]


def test_acknowledged_saves_survive_a_kill_while_the_command_line_works(store, tmp_path):
    acknowledged = {"001": 0, "002": 0}

    def keep_typing(id):
        try:
            while count := acknowledged[id] + 1:
                if save(server, urls[id], "1a_half", str(count), str(count - 1 or "")):
                    acknowledged[id] = count
                if count == 5:
                    under_way.wait()
        except (OSError, HTTPException, KeyError, ValueError):
            return

    with serving(store.folder) as server:
        urls, under_way = student_urls(store), threading.Barrier(3, timeout=60)
        run("mark", store.folder, write_csv(tmp_path / "a.csv", [{"id": "003", **right(store, "003")}]))
        assert gradebook(store.folder)["003"]["score"] == "6"
        assert right(store, "003")["2a_square"] in ask(server, urls["003"] + "state")[1]
        typists = [threading.Thread(target=keep_typing, args=[id]) for id in acknowledged]
        for typist in typists:
            typist.start()
        under_way.wait()
        run("override", store.folder, "003", "3a_why", "4", "--note", "Said aloud")
        server.process.kill()
        for typist in typists:
            typist.join()
        assert server.log.read_text(encoding="utf-8") == ""

    with serving(store.folder) as server:
        for id, count in acknowledged.items():
            saved = json.loads(ask(server, urls[id] + "state")[1])["answers"]["1a_half"]
            assert count >= 5 and int(saved) in (count, count + 1)
    assert gradebook(store.folder)["003"]["score"] == "10"


def test_pages_follow_the_templates_that_the_batch_was_printed_with(store, tmp_path, visit):
    own = tmp_path / "own"
    own.mkdir()
    shutil.copy(TEMPLATES / "web" / "static" / "icon.svg", own / "logo.svg")
    question = (TEMPLATES / "question.html").read_text(encoding="utf-8")
    (own / "question.html").write_text(question.replace("<h2>", '<h2><img src="logo.svg" alt="">'), "utf-8")
    (own / "custom.css").write_text(".heading h2 { color: #14467d }", encoding="utf-8")
    store._db.run("UPDATE assignment SET layout = ?", dump(Layout(templates=own)))

    def assert_followed(url):
        page = visit(url)
        expect(page.locator(".heading h2").first).to_have_css("color", "rgb(20, 70, 125)")
        assert page.locator(".heading img").first.evaluate("image => image.naturalWidth") > 0

    with serving(store.folder) as server:
        assert_followed(student_urls(store)["001"])
        assert_followed(server.desk + "sheets/1/")
    moved = own.rename(tmp_path / "moved")
    assert "--templates" in run("serve", store.folder, "--port", 0, code=1)
    with serving("logistic/odds-ladder", "--templates", moved) as server:
        assert_followed(server.url + "/question/logistic/odds-ladder")


def test_a_base_url_is_remembered_and_its_path_is_served(store):
    run("links", store.folder, "--base-url", "https://example.edu/hw/1/")
    with serving(store.folder) as server:
        url = student_urls(store)["001"]
        assert url.startswith("https://example.edu/hw/1/s/")
        assert server.desk.startswith("https://example.edu/hw/1/d/")
        assert 'href="/hw/1/sheet.css"' in ask(server, url)[1]
        assert save(server, url, "1a_half", "1") and save(server, url.replace("/hw/1", ""), "2a_square", "2")
        assert ask(server, url + "upload", {"a": 1}, {"Content-Length": "99000000"})[0] == 413
    assert answers(store) == {"1a_half": "1", "2a_square": "2"}
    assert f"{server.url}/d/" in run("links", store.folder, "--base-url", "none")


def test_links_are_stable_distinct_and_ready_to_merge(store, tmp_path):
    said = run(
        "links", store.folder, "--assistant", "Sam", "--student", "2", "--mail-merge", tmp_path / "m.csv"
    )
    urls = student_urls(store)
    assert list(read_csv(store.private / "links.csv")[0]) == ["id", "url"]
    assert len(set(urls.values())) == 4 and urls["002"] in said and urls["001"] not in said
    assert read_csv(tmp_path / "m.csv")[0] == {
        "id": "001", "name": "Student One", "email": "s1@example.edu", "url": urls["001"],
    }  # fmt: skip
    assert run("links", store.folder, "--assistant", "SAM", "--revoke", "001").count("Assistant") == 1
    assert [id for id, url in student_urls(store).items() if url != urls[id]] == ["001"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["links", "--base-url", "example.edu"], "not a base URL"),
        (["links", "--revoke-assistant", "Nobody"], "No assistant"),
        (["links", "--assistant", " "], "own name"),
        (["links", "--revoke", "999"], "No student"),
        (["links", "--mail-merge", "links.docx"], ".csv or .xlsx"),
        (["serve", "logistic"], "on its own"),
    ],
)
def test_mistakes_get_one_message(store, arguments, message):
    assert message in run(arguments[0], store.folder, *arguments[1:], code=1)


def test_a_port_in_use_is_explained_and_leaves_the_links_alone(store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in run("serve", store.folder, "--port", taken.getsockname()[1], code=1)
    assert not (store.private / "links.csv").exists()


def test_the_log_hides_links(web, caplog):
    logging.getLogger("waitress").error("Exception while serving %s", web.student().root + "save")
    assert _Discreet().format(caplog.records[0]) == "Exception while serving /s/…/save"


def test_the_benchmark_runs_and_loses_nothing():
    # The browser's event loop may be running in this thread.
    with ThreadPoolExecutor(1) as pool:
        figures = pool.submit(measure, students=20, seconds=1, rounds=1, source=str(QUESTIONS)).result()
    assert (figures.lost, figures.requests["rush save"]) == (0, 20)
