from problemgen.web import upkeep
from tests.course.classroom import right


def test_a_sheet_is_marked_in_the_background_only_once_it_is_quiet(web, store, monkeypatch):
    web.student("001").save("2a_square", right(store, "001")["2a_square"])
    web.site.upkeep._catch_up()
    assert store._db.value("SELECT count(*) FROM marks") == 0
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", -1)
    web.site.close()
    assert store._db.value("SELECT sum(score) FROM marks") == 3


def test_the_desk_opens_before_a_large_class_is_marked(web, store, monkeypatch):
    monkeypatch.setattr(upkeep, "WAITED_FOR", 2)
    web.site.close()
    web.student().save("2a_square", right(store, "001")["2a_square"])
    desk = web.instructor()
    pages = [desk.get(path).text for path in ("", "marking/", "marking/3a_why/")]
    assert all("data-behind" in page for page in pages) and "Submitted</span>" in pages[0]
    assert store._db.value("SELECT count(*) FROM marks") == 0
    web.site.upkeep._catch_up()
    assert store._db.value("SELECT sum(score) FROM marks") == 3
    # Others go on typing.
    web.student("002").save("2a_square", "1")
    assert "data-behind" not in desk.get().text


def test_a_grades_file_that_cannot_be_written_is_logged(web, store, caplog):
    (store.private / "grades.csv").mkdir()
    assert web.instructor().post("withdraw").status_code == 200
    web.site.close()
    assert "grades.csv may be out of date" in caplog.text
