import pytest

from problemgen.lms.exchange import Expected
from problemgen.lms.systems.moodle.grading_worksheet import participants
from problemgen.lms.tables.headings import role_of
from problemgen.support.limits import UnreadableError
from problemgen.support.tables.table import read_tables

MONDAY, FRIDAY = "Monday, 4 January 2027, 3:08 PM", "Friday, 8 January 2027, 5:00 PM"


def people(*rows):
    text = "Identifier,Status,Due date,Last modified (submission),Grade\n" + "".join(
        f'Participant {number},"{status}","{due}","{time}",\n'
        for number, (status, due, time) in enumerate(rows)
    )
    return list(participants(read_tables(text.encode(), role_of)[0], Expected()))


@pytest.mark.parametrize(
    ("status", "draft", "extended"),
    [
        ("Submitted for grading - 2 days 3 hours late - Graded", False, False),
        ("Draft (not submitted)", True, False),
        (f"Draft (not submitted) - Extension granted until: {FRIDAY}", True, True),
        (f"Submitted for grading - Not marked - Extension granted until: {FRIDAY} - ", False, True),
    ],
)
def test_a_status_holds_drafts_and_extensions(status, draft, extended):
    [person] = people((status, "-", MONDAY))
    assert (person.draft, person.clock) == (draft, MONDAY)
    assert str(person.extension) == ("2027-01-08 17:00:00+00:00" if extended else "None")


def test_a_later_due_date_than_the_rest_is_an_extension():
    found = people(*(("No submission", due, "-") for due in (MONDAY, FRIDAY, MONDAY)))
    assert [person.extension and person.extension.day for person in found] == [None, 8, None]
    assert not any(person.submitted or person.uploaded for person in found)


@pytest.mark.parametrize(
    "row", [("Extension granted until: soon", "", MONDAY), ("Submitted", "", "4 Januar")]
)
def test_a_time_that_cannot_be_read_is_not_passed_over(row):
    with pytest.raises(UnreadableError, match="cannot be read"):
        people(row)
