"""Who is sent which pictures, and what the desk refuses."""

import base64
import re
from io import BytesIO

import pikepdf

from problemgen.course.paper import confirming, placing
from problemgen.web.staff import scan_uploads
from tests.course.classroom import run, sheet
from tests.web.test_secrets import pdf_text


def pictures_in(response):
    return {base64.b64decode(data) for data in re.findall(r"data:image/png;base64,([^\"]+)", response.text)}


def test_feedback_shows_a_student_their_own_writing_and_nobody_elses(web, store):
    boxes = confirming.boxes_of(store, sheet(store, "002").id)
    own, inked = boxes["2a_square"], {store.scans.crop(box.id) for box in boxes.values() if not box.blank}
    confirming.confirm(store, {own.id: "41"}, "Sam")
    assert pictures_in(web.student("002").get()) == set()
    run("release", store.folder)
    page = web.student("002").get()
    assert pictures_in(page) == inked
    assert re.search(r"read as <code[^>]*>41<", page.text)
    data = web.student("002").get("feedback.pdf").data
    assert re.search(r"You wrote\s+lost 3\s+0 / 3\s+read as\s+41", pdf_text(data))
    with pikepdf.open(BytesIO(data)) as pdf:
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        assert sum(each.get("/Subtype") == "/Image" for each in streams) == len(inked)


def test_an_assistant_sees_only_pages_that_are_part_of_a_script(web, store):
    assert web.assistant().get("sides/1.png").data == store.files.path(store.scans.page(1).image).read_bytes()
    placing.set_aside(store, 1, "test")
    for path in ("sides/1.png", "sides/1/"):
        assert web.assistant().get(path).status_code == 404
        assert web.instructor().get(path).status_code == 200
    assert web.instructor().get("sides/999.png").status_code == 404
    assert web.instructor().get("sides/1.png").headers["Cache-Control"] == "no-store"


def test_a_screenful_is_saved_once_whole_and_stays_text(web, store):
    boxes = confirming.boxes_of(store, sheet(store, "001").id)
    good = {"box": boxes["2a_square"].id, "text": '"><b id="x">', "seen": 0}
    desk = web.assistant()
    for other in (boxes["1a_half"].id, 999):
        sent = {"crops": [good, good | {"box": other}], "last": 0}
        assert desk.post("confirm/2a_square/", sent).status_code == 404
    assert confirming.last_step(store, "Sam") is None
    for _ in range(2):
        assert not desk.post("confirm/2a_square/", {"crops": [good], "last": 0}).json["warns"]
    assert confirming.last_step(store, "Sam") == 1
    page = desk.get("confirm/2a_square/?show=confirmed").text
    assert "&lt;b id=" in page and "<b id=" not in page
    assert web.assistant("Kim").post("confirm/undo/1").status_code == 409


def test_a_piece_may_come_twice_but_not_out_of_turn_or_past_the_limit(web, store, monkeypatch):
    monkeypatch.setattr(scan_uploads, "TOTAL_BYTES", 10)
    address = web.instructor().post("scans/uploads").json["address"]

    def send(offset, data):
        query = {"place": 0, "name": "../pile.pdf", "offset": offset}
        kind = "application/octet-stream"
        return web.client.post(address, data=data, content_type=kind, query_string=query).status_code

    pieces = [(0, b"abcd"), (4, b"efgh"), (4, b"efgh"), (9, b"j"), (8, b"ijk"), (-1, b"a")]
    assert [send(*piece) for piece in pieces] == [200, 200, 200, 422, 422, 400]
    assert [path.read_bytes() for path in store.private.glob(".upload-*/0/*")] == [b"abcdefgh"]


def test_an_empty_box_says_why_it_waits_and_leads_to_the_other_writing(web, store):
    ((_, box),) = confirming.waiting(store, "1b_quarter")
    page = web.assistant().get("confirm/1b_quarter/").text
    assert "writing outside its boxes" in page and f"sides/{box.scan}/" in page
    (side,) = store.scans.with_loose_ink(sheet(store, "001").id)
    assert f"sides/{side.id}.png" in web.assistant().get(f"sides/{box.scan}/").text
