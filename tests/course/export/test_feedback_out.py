from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

from problemgen.course.deadlines import amended, extend, set_deadline
from problemgen.course.handin.intake import mark_files
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import NO_DEADLINE
from tests.course.export.halves import ONE, TWO, filled, gradebook, issue, run
from tests.lms.samples import WORKSHEET, zipped


def test_feedback_before_the_deadline_asks_first(marked):
    folder = marked("roster-moodle.csv")
    with Store.open(folder) as store:
        set_deadline(store, amended(NO_DEADLINE, "2099-03-05 17:00", "UTC", None), "me")
    options = (folder, "--to", "moodle", "--feedback", *gradebook(folder, WORKSHEET))
    assert "before the deadline" in run(*options, fails=True)
    assert not (folder / "private/feedback").exists()
    assert "Feedback for 2 students" in run(*options, "--yes")


def test_moodle_feedback_is_named_from_the_worksheet(marked, tmp_path):
    folder = marked("roster-moodle.csv")
    assert "--worksheet" in run(folder, "--to", "moodle", "--feedback", fails=True)
    (tmp_path / "w.csv").write_text(WORKSHEET.replace("Zoë Two", "../Zoë_Two"), "utf-8")
    run(folder, "--to", "moodle", "--feedback", "--worksheet", tmp_path / "w.csv")
    with ZipFile(folder / "private/moodle-feedback.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            f"{name}_assignsubmission_file/feedback.pdf": (folder / f"private/feedback/{id}.pdf").read_bytes()
            for name, id in [("Student One_7001", ONE), ("Zoë Two_7002", TWO)]
        }


def test_a_student_who_may_still_work_gets_no_solutions(marked, tmp_path):
    folder = marked("roster-moodle.csv")
    with Store.open(folder) as store:
        extend(store, store.attempts(TWO)[0], datetime.now(UTC) + timedelta(days=1), "me")
    (tmp_path / "w.csv").write_text(WORKSHEET, "utf-8")
    output = run(folder, "--to", "moodle", "--feedback", "--worksheet", tmp_path / "w.csv")
    assert "(Zoë Two): their extension is still running" in output
    with ZipFile(folder / "private/moodle-feedback.zip") as archive:
        assert archive.namelist() == ["Student One_7001_assignsubmission_file/feedback.pdf"]


def test_canvas_feedback_goes_only_to_a_students_own_account(tmp_path):
    with issue(tmp_path, "roster-canvas.csv") as store:
        uploads = {
            "onestudent_LATE_50101_9001_mine.pdf": filled(store, ONE, {"1a_half": "1"}),
            "othreeseán_50103_9002_borrowed.pdf": filled(store, TWO, {"1a_half": "1"}),
        }
        (tmp_path / "all.zip").write_bytes(zipped(uploads))
        mark_files(store, [tmp_path / "all.zip"])
    output = run(tmp_path / "hw", "--to", "canvas", "--feedback")
    with ZipFile(tmp_path / "hw/private/canvas-feedback.zip") as archive:
        assert archive.namelist() == ["onestudent_50101_9001_feedback.pdf"]
    assert "(Zoë Two): a submission is held" in output
