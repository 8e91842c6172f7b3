import random

import pytest

from problemgen.lms.exchange import Account, Expected, Note, Problem, Student, Submission
from problemgen.lms.reading.accounts import account_of, belongs_to
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.support import limits
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking
from tests.lms.filling import fill
from tests.lms.samples import FIELDS, WORKSHEET, blank_form, ods, read, xlsx, zipped

TABLE = "id,time,1a_rr\n7,2020-01-01 10:00,2\n"


@pytest.fixture(scope="module")
def sheet():
    return fill(blank_form(), {"1a_rr": "2"})


def test_a_canvas_download(sheet):
    late, photo, text = read(
        "submissions.zip",
        zipped(
            {
                "twozoë_LATE_50102_9001_my_sheet-1.pdf": sheet,
                "onestudent_50101_9002_IMG_1.jpg": b"\xff\xd8",
                "othreeseán_50103_text.html": "<p>2</p>",
                "__MACOSX/._twozoë_LATE_50102_9001_my_sheet-1.pdf": "x",
                ".DS_Store": "x",
            }
        ),
    )
    assert late.account == Account("canvas", "50102", "twozoë", upload=9001, late=True)
    assert (late.answers["1a_rr"], late.time) == ("2", None)
    assert (photo.account.value, text.account.value) == ("50101", "50103")
    assert "a picture" in photo.message


@pytest.mark.parametrize("joint", ["/", "_/", "_", "\\"])
def test_a_moodle_download_joins_to_its_worksheet(tmp_path, sheet, joint):
    (tmp_path / "all.zip").write_bytes(zipped({f"Student One_7001_assignsubmission_file{joint}a.pdf": sheet}))
    (tmp_path / "grades.csv").write_text(WORKSHEET, "utf-8")
    submission, note = read_submissions([tmp_path])
    assert submission.account == Account("participant", "7001", "Student One", {"email": "sone1@example.edu"})
    assert submission.time.isoformat() == "2027-01-04T15:08:00+00:00"
    assert "worksheet of 2" in note.message


def test_canvas_names_in_any_script_or_none():
    assert account_of(["शर्माअमित_50101_9_a.pdf"]) == Account("canvas", "50101", "शर्माअमित", upload=9)
    assert account_of(["LATE_anon_Ab1cD_9_a.pdf"]) == Account(
        "canvas", "anon_Ab1cD", "anonymous", {}, 9, True
    )


def test_an_upload_cannot_choose_its_own_account_time_or_worksheet():
    inner = zipped({"Zoë Two_7002_assignsubmission_file/a.csv": TABLE, "grades.csv": WORKSHEET})
    submission, worksheet = read(
        "all.zip", zipped({"Student One_7001_assignsubmission_file/mine.zip": inner})
    )
    assert (submission.account, submission.time) == (Account("participant", "7001", "Student One"), None)
    assert isinstance(worksheet, Problem)


@pytest.mark.parametrize(
    "name", ["20260002.pdf", "hw_1_2_final.pdf", "sheet_2027_01_04.pdf", "IMG_1234_5_a.pdf"]
)
def test_ordinary_names_are_no_account(name):
    assert account_of([name]) is None


@pytest.mark.parametrize(
    ("account", "identifiers", "verdict"),
    [
        (Account("canvas", "501", "x"), {"canvas": "501"}, True),
        (Account("canvas", "502", "delafourjosé"), {"canvas": "501"}, False),
        (Account("canvas", "502", "delafourjosé"), {}, True),
        (Account("canvas", "502", "onestudent"), {}, None),
        (Account("canvas", "anon_Ab1cD", "anonymous"), {"canvas": "501"}, None),
        (Account("participant", "9", "José de la Four"), {}, True),
        (Account("participant", "9", "X", {"email": "J@x.edu"}), {"email": "j@x.edu"}, True),
        (Account("participant", "9", "José de la Four", {"email": "k@x.edu"}), {"email": "j@x.edu"}, False),
    ],
)
def test_whose_account_it_is(account, identifiers, verdict):
    assert belongs_to(account, Student("4", "José de la Four", identifiers)) is verdict


def test_one_bad_file_never_stops_the_others(tmp_path, sheet):
    bad = {
        "a.pdf": b"%PDF-",
        "b.zip": b"PK",
        "c.xlsx": b"PK\x03\x04",
        "d.docx": b"PK",
        "e.csv": b"",
        "f.json": b"{",
    }
    for name, data in {**bad, "g.PDF": sheet, "h": sheet, "~$c.xlsx": b"x"}.items():
        (tmp_path / name).write_bytes(data)
    found = read_submissions([tmp_path / "gone.csv", tmp_path / "gone.zip", tmp_path], Expected(FIELDS))
    assert [type(finding) for finding in found] == [Problem] * 8 + [Submission] * 2


def test_model_answers_beside_a_store_are_not_submissions(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/assignment.sqlite").touch()
    (tmp_path / "private/answers.csv").write_text(TABLE, "utf-8")
    assert [type(finding) for finding in read_submissions([tmp_path], Expected(FIELDS))] == [Note]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.zip", zipped({"a.csv": TABLE})),
        ("a.xlsx", xlsx(["id", "1a_rr"], [7, 2])),
        ("a.ods", ods(["id", "1a_rr"], ["7", "2"])),
        ("a.csv", TABLE.encode()),
        ("a.json", b'[{"id": 7, "time": "2027-01-04 10:00", "answers": {"1a_rr": [1]}}]'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_corruption_never_raises(name, data):
    chance = random.Random(2)
    for _ in range(100):
        broken = bytearray(data)
        broken[chance.randrange(len(data))] = chance.randrange(256)
        assert read(name, bytes(broken))


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    (problem,) = read_submissions([tmp_path / "a.pdf"])
    assert "limit of 50 MB" in problem.message


def test_a_large_member_of_a_zip_is_refused_alone():
    large, good = read("a.zip", zipped({"a.csv": bytes(limits.FILE_BYTES + 1), "b.csv": TABLE}))
    assert "limit of 50 MB" in large.message
    assert isinstance(good, Submission)


def test_zip_limits(monkeypatch):
    (problem,) = read("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": TABLE})})}))
    assert "too deep" in problem.message
    monkeypatch.setattr(limits, "ZIP_FILES", 2)
    (problem,) = read("a.zip", zipped({"b.zip": zipped({"c.csv": TABLE, "d.csv": TABLE})}))
    assert "more than 2 files" in problem.message
    monkeypatch.setattr(limits, "ZIP_UNPACKED_BYTES", 10)
    assert "unpacks to" in read("a.zip", zipped({"c.csv": TABLE}))[0].message


def test_a_sheet_with_a_far_cell_is_refused_before_it_is_laid_out():
    far = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    wide = ['<table:table-cell table:number-columns-repeated="9000"/>', "x"]
    for data in (xlsx(["id"], *[[]] * 100_000, [*[None] * 100, 1]), ods(["id"], far, wide)):
        assert "3,000,000 cells" in read("a.xlsx", data)[0].message


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.zip", b"PK broken", "zip-damaged"),
        ("a.zip", zipped({".DS_Store": "x"}), "zip-empty"),
        ("a.xlsx", b"PK\x03\x04 broken", "workbook-damaged"),
        ("a.csv", 'id,1a_rr\n7,"2\n', "quote-not-closed"),
        ("a.csv", "id,1a_rr\n7,2,3\n", "row-overflows"),
        ("a.csv", "id,1a_rr\n,2\n", "id-missing"),
        ("a.csv", "id,time,1a_rr\n7,32 May 2027,2\n", "time-unreadable"),
        ("a.json", "[1]", "json-not-object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_a_code_that_each_language_can_word(name, content, code):
    (problem,) = (each for each in read(name, content) if isinstance(each, Problem))
    english = problem.message
    with speaking(find_language("de")):
        assert (problem.cause.code, problem.cause.in_english) == (code, english)
        assert problem.message != english


def test_the_refusal_of_a_file_whose_ending_is_not_utf_8_can_be_stored():
    (problem,) = read("Blatt.L\udcf6sung", "x")
    assert b"It is a .l?sung file" in problem.message.encode()
