import pytest

from problemgen.errors import UserError
from problemgen.lms.reading.rosters import read_roster
from tests.lms.samples import ROSTERS, WORKSHEET, ods, opening, xlsx

CLASS = {
    "00123456": "Student One",
    "20260002": "Zoë Two",
    "20260003": "Seán O'Three",
    "20260004": "José María de la Four",
    "20260005": "Anne-Marie D’Five",
    "20260006": "Björn Sample-Six",
}
ONE = {"number": "00123456"}
EMAIL = {"email": "sone1@example.edu"}
USERNAME = {"username": "sone1"}


@pytest.fixture
def roster(tmp_path):
    def read(content, **options):
        path = tmp_path / "class.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, **options)

    return read


def names(roster):
    return {student.id: student.name for student in roster.students}


@pytest.mark.parametrize(
    ("file", "identifiers"),
    [
        ("roster-plain.csv", ONE),
        ("roster-canvas.csv", ONE | USERNAME | {"canvas": "50101"}),
        ("roster-moodle.csv", ONE | EMAIL),
        ("roster-blackboard.xls", ONE | USERNAME),
        ("roster-brightspace.csv", ONE | USERNAME | EMAIL),
        ("roster-excel-semicolon.csv", ONE | EMAIL),
        ("roster.xlsx", ONE | EMAIL),
    ],
)
def test_every_system_gives_the_same_class(file, identifiers):
    roster = read_roster(ROSTERS / file)
    assert names(roster) == CLASS
    assert next(s for s in roster.students if s.id == "00123456").identifiers == identifiers


@pytest.mark.parametrize(
    "content",
    [
        "Name: Dr X\nTerm,Autumn\n\nSTUDENT_ID , Name\n007, Zoë Two\n\n,\n",
        "sep=;\rid;name\r007;Two, Zoë\r",
        "| id | name |\n|---|---|\n| 007 | Zoë Two |\n",
        "Matrikelnummer;Name;Vorname\n007;Two;Zoë\n",
        'id,name\n="007",Zoe\u0308 Two,\n',
        "id,name,mark\n007,Zoë Two,3\nTotal,,3\nPrinted on 4 January 2027,,\n",
        "id,name\n007,Zoë Two\nid,name\n",
        "id,name\n007,\x1b[32mZoë\x1b[0m Two\n",
        "```\nstudent,name\n007,Zoë Two\0\n```\n",
        "id,Student number,name\n007,007,Zoë Two\n",
        "Username\tStudent ID\tFirst Name\tLast Name\nz\t007\tZoë\tTwo\nx_previewuser\t\tX\tY_PreviewUser\n",
        "id\tname\n007\tZoë Two\n".encode("utf-16"),
        xlsx(["Class list"], [], [None, "id", "name"], [None, (7, "000"), "Zoë Two"]),
        xlsx(Notes=[["Read me"]], Class=[["id", "name"], ["007", "Zoë Two"]], Marks=[["id"], ["007"]]),
        ods(
            ["id", "name"],
            [
                '<table:table-cell office:value-type="float" office:value="7"><text:p>007</text:p>'
                "</table:table-cell>",
                "Zoë Two",
            ],
            '<table:table-row table:number-rows-repeated="1048000">'
            '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>',
        ),
    ],
    ids=opening,
)
def test_a_roster_as_people_save_it(roster, content):
    assert names(roster(content)) == {"007": "Zoë Two"}


def test_sections_on_separate_sheets_are_one_class(roster):
    assert names(roster(xlsx(A=[["id"], [1]], B=[["id"], [2]]))) == {"1": "", "2": ""}


@pytest.mark.parametrize("name", ["李明", "Иван Петров", "محمد علي", "Nguyễn Thị Ánh", "Smith, Jr.", "Total"])
def test_names_are_kept(roster, name):
    assert names(roster(f'id,name\nab1,"{name}"\n')) == {"ab1": name}


@pytest.mark.parametrize(
    "id", ["may.20", "jan-12", "2019/1/23", "01/02/27", "21/03/15", "2019.01.23", "7-june", "19-mar-00123"]
)
def test_ids_that_look_like_dates_are_ids(roster, id):
    assert names(roster(f"id,name\n{id},A\n")) == {id: "A"}


def test_an_empty_number_column_gives_way_to_emails(roster):
    assert names(roster("First name,Surname,ID number,Email address\nA,B,,a@x.edu\n")) == {"a@x.edu": "A B"}


def test_a_worksheet_is_a_roster_too(roster):
    assert roster(WORKSHEET).students[0].identifiers == EMAIL | {"participant": "7001"}


def test_an_ambiguous_id_column_is_settled_by_the_option(roster):
    content = "ID,Student number,name\n1,007,A\n"
    with pytest.raises(UserError, match=r"'ID', 'Student number'.*--id-column"):
        roster(content)
    assert names(roster(content, id_column="student NUMBER")) == {"007": "A"}
    with pytest.raises(UserError, match="Did you mean 'Student number'"):
        roster(content, id_column="Student numbr")


def test_choosing_another_id_column_keeps_the_number():
    student = read_roster(ROSTERS / "roster-canvas.csv", "SIS Login ID").students[3]
    assert (student.id, student.identifiers["number"]) == ("sone1", "00123456")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\nab,A\n\nAB,B\n,C\n", r"row 4: The id AB is also in row 2[\s\S]*row 5: C has no 'id'"),
        ("id,name\n1.23457E+11,A\n", r"row 2: A spreadsheet has changed this id to 1.23457E\+11"),
        (xlsx(["id"], [12345678901234567]), "row 2: A spreadsheet has changed"),
        ("id,name\n3-Mar,A\n", "row 2: A spreadsheet has changed"),
        ("id,name\n01/02/2027,A\n", "row 2: A spreadsheet has changed"),
        ("id,name\n#NAME?,A\n", "row 2: A spreadsheet has changed"),
        ("id,name\n1,A\n2,Two, Zoë\n", "row 3: It has more cells"),
        ('id,name\n1,"A\n2,B\n', "Row 2 has a quotation mark"),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section\nA,1,7,a,S\nB,2,,b,S\n",
            "row 3: B has no.*--id-column",
        ),
        ("007,Zoë\n008,Al\n", "No column of ids.*--id-column"),
        ("id,name\n", "no students"),
        ("", "empty"),
        (b"PK\x03\x04 and no more", "cannot be opened as a spreadsheet"),
        (b"\xd0\xcf\x11\xe0 and no more", "cannot be opened as a spreadsheet"),
    ],
    ids=opening,
)
def test_a_faulty_roster_is_refused_with_the_place(roster, content, message):
    with pytest.raises(UserError, match=rf"class\.csv: [\s\S]*{message}"):
        roster(content)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ann Lee, PhD", "Ann Lee, PhD"),
        ("Ann Lee, Ph.D., M.Sc.", "Ann Lee, Ph.D., M.Sc."),
        ("Ann Lee, MA MBA", "Ann Lee, MA MBA"),
        ("Al Lee, III", "Al Lee, III"),
        ("Lee, Ann, PhD", "Ann Lee, PhD"),
        ("Lee, Jr., Al", "Al Lee, Jr."),
        ("Wang, Meng", "Meng Wang"),
        ("LI, MA", "MA LI"),
        ("Abdur Rahman, Md", "Md Abdur Rahman"),
    ],
)
def test_letters_after_a_name_are_not_a_given_name(roster, written, name):
    assert names(roster(f'id,name\n1,"{written}"\n')) == {"1": name}


OLDER_ENCODINGS = [
    ("windows-1252", ["José Muñoz", "Søren Ågård", "Hélène Noël"]),
    ("windows-1250", ["Łukasz Wałęsa", "Jiří Dvořák", "Győző Erdős"]),
    ("windows-1251", ["Иван Петров", "Ольга Смирнова", "Юлія Шевченко"]),
    ("mac-roman", ["Zoë Two", "João Gonçalves", "Jürgen Weiß"]),
    ("gb18030", ["李明", "王芳", "欧阳娜娜"]),
]


@pytest.mark.parametrize(("encoding", "people"), OLDER_ENCODINGS)
@pytest.mark.parametrize("others", [0, 5, 200])
def test_an_older_encoding_is_read_rightly_or_asked_about(roster, encoding, people, others):
    for chosen in (people, *([name] for name in people)):
        everyone = [*["Ann Lee"] * others, *chosen]
        text = "id,name\r\n" + "".join(f"{id},{name}\r\n" for id, name in enumerate(everyone))
        assert list(names(roster(text.encode(encoding), encoding=encoding)).values()) == everyone
        try:
            assert list(names(roster(text.encode(encoding))).values()) == everyone
        except UserError as error:
            samples = [line.split(maxsplit=2)[2] for line in str(error).splitlines() if "--encoding" in line]
            assert any(sample in name for sample in samples for name in chosen)


@pytest.mark.parametrize("people", ["1;Иван Петров\n2;Bo Chen", "1;Юлія Шевченко\n2;Ян Ли"])
def test_cyrillic_is_never_taken_for_windows_1250(roster, people):
    try:
        assert names(roster(f"id;name\n{people}\n".encode("cp1251")))["1"] in people
    except UserError as error:
        assert "--encoding windows-1251" in str(error)


def test_a_class_in_cyrillic_needs_no_option(roster):
    content = "id,name\n1,Иван Петров\n2,Ольга Смирнова\n3,Анна Ким\n".encode("cp1251")
    assert names(roster(content))["2"] == "Ольга Смирнова"


def test_the_encoding_option_is_checked_and_leaves_unicode_alone(roster):
    assert names(roster("id,name\n1,Zoë\n", encoding="cp1251")) == {"1": "Zoë"}
    assert names(roster("id,name\n1,山田\n".encode("shift_jis"), encoding="Shift-JIS")) == {"1": "山田"}
    assert names(roster("id,name\n1,Zoe\n".encode("utf-16-le"), encoding="utf-16le")) == {"1": "Zoe"}
    with pytest.raises(UserError, match="no encoding called 'rot13'"):
        roster("id\n1\n", encoding="rot13")
    with pytest.raises(UserError, match="not text in UTF-8, UTF-16 or utf-8"):
        roster("id,name\n1,Zoë\n".encode("cp1252"), encoding="utf-8")
