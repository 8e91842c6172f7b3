import sqlite3
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from problemgen.course import access, deadlines
from problemgen.course.grading.grades import grade_of, grades, write_grades
from problemgen.course.handin.submissions import held, settle, work_of
from problemgen.course.issue.issuing import issue_more
from problemgen.course.store.contents import NO_DEADLINE
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.lms.exchange import Account, Student
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.support.messages import message
from tests.course.classroom import gradebook, hand_in, make_class, marks, right, save_answers, scores, sheet


def at(day, hour=12, minute=0, month=3):
    return datetime(2021, month, day, hour, minute, tzinfo=UTC)


def answers(store, student):
    return work_of(store, sheet(store, student).id).answers


def test_pending_and_missing_work_are_never_zero(store):
    hand_in(store, "001", right(store, "001") | {"3a_why": "It is."})
    hand_in(store, "002", dict.fromkeys(store.boxes, "1/2x"))
    hand_in(store, "003", dict.fromkeys(store.boxes, "") | {"1a_half": "0"})
    write_grades(store)
    rows = [list(row.values())[2:] for row in gradebook(store.folder).values()]
    assert rows == [
        ["6", "10", "4", "3", "3", ""],
        ["", "10", "10", "", "", ""],
        ["0", "10", "0", "0", "0", "0"],
        ["", "10", "", "", "", ""],
    ]
    assert [grade.final for grade in grades(store)] == [False, False, True, False]


def test_the_latest_counts_in_whatever_order_it_is_loaded(tmp_path):
    versions = [
        (1, {"1a_half": "1", "2a_square": "1"}),
        (2, {"1a_half": "2", "3a_why": "b"}),
        (3, {"3a_why": "c", "1a_half": ""}),
    ]
    with make_class(tmp_path, 6) as store:
        for issued, order in zip(store.sheets(), permutations(versions), strict=True):
            for day, given in order:
                hand_in(store, issued.student.id, given, time=at(day))
            work = work_of(store, issued.id)
            assert work.answers == {"1a_half": "2", "2a_square": "1", "3a_why": "c"}
            assert work.changed == at(3)


def test_canvas_uploads_are_ordered_by_their_numbers_whatever_the_students_clock_says(store):
    def upload(number, saved):
        account = Account("canvas", "50101", "onestudent", upload=number)
        hand_in(store, "001", {"1a_half": str(number)}, account=account, saved=saved)

    upload(8, now())
    upload(7, now() + timedelta(days=400))
    assert answers(store, "001") == {"1a_half": "8"}
    upload(9, sheet(store, "001").issued + timedelta(microseconds=1))
    assert answers(store, "001") == {"1a_half": "9"}


def test_a_time_in_the_future_cannot_block_later_work(store):
    hand_in(store, "001", {"1a_half": "1"}, time=now() + timedelta(days=400))
    save_answers(store, sheet(store, "001"), {"1a_half": "2"}, "web")
    assert answers(store, "001") == {"1a_half": "2"}


def test_saving_as_one_types_can_return_to_an_earlier_answer_and_marks_only_what_changed(store):
    key = right(store, "001")
    for text in (key["2a_square"], "5", key["2a_square"]):
        grades(store)
        save_answers(store, sheet(store, "001"), {"2a_square": text}, "web")
    assert store._db.rows("SELECT sheet, number FROM stale") == [(1, 2)]
    assert scores(store, "001") == [0, 0, 3, 0]


@pytest.mark.parametrize("sql", ["DELETE FROM submissions", "UPDATE submissions SET answers = '{}'"])
def test_submissions_cannot_be_changed(store, sql):
    hand_in(store, "001", {"1a_half": "1"})
    with pytest.raises(sqlite3.IntegrityError, match="only ever appended"):
        store._db.run(sql)


def test_a_damaged_cell_goes_to_review_until_it_is_sent_again(store):
    hand_in(store, "001", {"1a_half": "4-Jan"}, damaged={"1a_half": message("verbatim", "It became a date.")})
    mark = marks(store, "001")["1a_half"]
    assert (mark.score, mark.reason) == (None, "It became a date.")
    hand_in(store, "001", right(store, "001"))
    assert scores(store, "001") == [1, 2, 3, 0]


def test_text_that_is_not_unicode_is_kept_as_far_as_it_can_be(store):
    hand_in(store, "001", {"3a_why": "half \ud83d of a pair\0"})
    assert marks(store, "001")["3a_why"].typed == "half ? of a pair\0"


def test_a_failure_in_the_marker_sends_that_question_to_a_person(store, monkeypatch):
    marking = QuestionMarker.mark
    monkeypatch.setattr(
        QuestionMarker, "mark", lambda self, *given: 1 / 0 if "square" in given[1] else marking(self, *given)
    )
    hand_in(store, "001", right(store, "001"))
    assert scores(store, "001") == [1, 2, None, 0]


@pytest.fixture
def strict(store):
    """Due 5 March 2021, 17:00 in New York, which is 22:00 UTC."""
    deadline = deadlines.amended(NO_DEADLINE, "2021-03-05 17:00", "america/new york", "10%/day")
    deadlines.set_deadline(store, deadline, "me")
    return store


@pytest.mark.parametrize(
    ("time", "score"),
    [
        (at(5, 22), 6),
        (at(5, 22, 1), 5),
        (at(6, 22), 5),
        (at(6, 22, 1), 4),
        (at(30), 0),
        (None, 6),
    ],
)
def test_late_penalty(strict, time, score):
    hand_in(strict, "001", right(strict, "001"), time=time)
    assert grade_of(strict, 1).score == score


def test_a_day_is_counted_on_the_classs_clock_when_the_clocks_change(strict):
    deadlines.set_deadline(
        strict, deadlines.amended(strict.assignment().deadline, "2021-11-06 17:00", None, None), ""
    )
    hand_in(strict, "001", right(strict, "001"), time=at(7, 21, 30, month=11))
    assert grade_of(strict, 1).penalty == 1


def test_no_penalty_on_a_guess(strict):
    flagged = Account("canvas", "50101", "onestudent", upload=1, late=True)
    hand_in(strict, "001", right(strict, "001"), account=flagged, saved=now())
    assert grade_of(strict, 1).score == 6
    deadlines.set_handed_in(strict, sheet(strict, "001"), at(7), "me")
    assert grade_of(strict, 1).score == 4


def test_sending_the_same_answers_again_is_not_late(strict):
    hand_in(strict, "001", right(strict, "001"), time=at(9))
    hand_in(strict, "001", right(strict, "001"), time=at(4))
    assert grade_of(strict, 1).score == 6


def test_an_extension_is_one_students(strict):
    for student in ("001", "002"):
        hand_in(strict, student, right(strict, student), time=at(7))
    deadlines.extend(strict, sheet(strict, "001"), at(8), "me")
    assert [grade.score for grade in grades(strict)][:2] == [6, 4]
    with pytest.raises(UserError, match="before the class's deadline"):
        deadlines.extend(strict, sheet(strict, "002"), at(1), "me")


def test_a_sheet_issued_after_the_deadline_is_not_late(strict):
    issue_more(strict, [Student("new", "")], "me")
    hand_in(strict, "new", right(strict, "new"), time=now())
    assert grades(strict)[-1].score == 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2021-07-05 17:00", at(5, 16, month=7)),
        ("2021/7/5 5pm", at(5, 16, month=7)),
        ("2021-07-05 23.59", at(5, 22, 59, month=7)),
        ("2021-07-05, 17h30", at(5, 16, 30, month=7)),
        ("2021.07.05 at 5.30 p.m.", at(5, 16, 30, month=7)),
        ("2021-07-05 1730", at(5, 16, 30, month=7)),
        ("2021-07-05 12am", at(4, 23, month=7)),
        ("2021-07-05 24:00", at(5, 22, 59, month=7) + timedelta(seconds=59)),
        ("2021-07-05T17:00+02:00", at(5, 15, month=7)),
        ("2021-07-05", at(5, 22, 59, month=7) + timedelta(seconds=59)),
    ],
)
def test_times_as_typed(text, expected):
    assert deadlines.read_time(text, "Europe/London") == expected


@pytest.mark.parametrize(
    ("due", "zone", "penalty", "message"),
    [
        ("2021-03-05 17:00", None, None, "needs its time zone"),
        ("03/04/2021", "UTC", None, "year first"),
        ("2021-13-05", "UTC", None, "year first"),
        ("2021-02-30", "UTC", None, "year first"),
        ("2021-03-05 17-30", "UTC", None, "Cannot read the time"),
        ("2021-03-05 17-05", "UTC", None, "Cannot read the time"),
        ("2021-03-05 17:00-18:00", "UTC", None, "Cannot read the time"),
        ("2021-03-05 17.5", "UTC", None, "Cannot read the time"),
        ("2021-03-05 17pm", "UTC", None, "Cannot read the time"),
        ("2021-03-05 25:00", "UTC", None, "Cannot read the time"),
        ("2021-03-05 17:00 IST", "UTC", None, "--time-zone"),
        ("2021-03-05", "London", None, "Did you mean 'Europe/London'"),
        ("2021-03-05", "../../etc/passwd", None, "not a time zone"),
        ("2021-03-05", "UTC", "150%", "late penalty"),
        ("2021-03-05", "UTC", "0.1", "late penalty"),
        (None, None, "10%", "needs a deadline"),
    ],
)
def test_a_deadline_that_could_be_misread_is_refused(due, zone, penalty, message):
    with pytest.raises(UserError, match=message):
        deadlines.amended(NO_DEADLINE, due, zone, penalty)


def test_work_after_release_is_held_until_approved(store):
    hand_in(store, "001", {"1a_half": "0"})
    access.release_marks(store, True, "me")
    assert hand_in(store, "001", {"1a_half": "0"}, time=at(1)).status == "unchanged"
    for student in ("001", "002"):
        assert hand_in(store, student, right(store, student)).status == "held"
    assert [grade.score for grade in grades(store)][:2] == [0, None]
    first, second = held(store)
    settle(store, first.id, True, "me")
    settle(store, second.id, False, "me")
    assert [grade.score for grade in grades(store)][:2] == [6, None]
    assert not held(store)


def test_what_is_released_waits_for_extensions_and_resits(store):
    deadlines.extend(store, sheet(store, "002"), now() + timedelta(days=1), "me")
    access.release_marks(store, True, "me")
    access.release_solutions(store, "after-deadlines", "me")
    issue_more(store, [sheet(store, "003").student], "me")
    assert [access.marks_visible(store.assignment(), s) for s in store.sheets()] == [True, False, False, True]
    assert not access.solutions_visible(store, sheet(store, "001"))
    deadlines.extend(store, sheet(store, "002"), None, "me")
    assert [access.solutions_visible(store, s) for s in store.sheets()] == [True, True, False, True]


def test_a_revoked_link_opens_nothing_and_its_successor_differs(store):
    link = access.link_for(store, "student", "001")
    assert access.link_for(store, "student", "001") == link == access.find_link(store, link.token)
    assert access.revoke(store, "student", "001", "me")
    assert access.find_link(store, link.token) is None
    assert access.link_for(store, "student", "001").token != link.token
