import csv

from click.testing import CliRunner

from problemgen.cli.main import main
from tests.course.export.halves import QUESTION


def test_every_command_that_reads_text_takes_an_encoding(tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def read(text, *arguments):
        (tmp_path / "file.csv").write_text(text, "cp1250")
        asked = run(*arguments)
        assert asked.exit_code and "--encoding windows-1250" in asked.output, asked.output
        told = run(*arguments, "--encoding", "windows-1250")
        assert not told.exit_code, told.output

    monkeypatch.chdir(tmp_path)
    (tmp_path / "halves.yaml").write_text(QUESTION, "utf-8")
    read(
        "id,name\n1,Kamiński\n", "batch", "halves.yaml", "--roster", "file.csv", "-o", "hw", "--variants", "2"
    )
    read("id,name\n2,Woźniak\n", "add", "hw", "--roster", "file.csv")
    read("name,1a_why\nKamiński,dzień\n", "mark", "hw", "file.csv")
    run("review", "hw", "-o", "marks.csv")
    [row] = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines(keepends=True))
    read(f"code,mark,note\n{row['code']},1,koń\n", "import-marks", "hw", "file.csv")
    export = ("export", "hw", "--to", "moodle", "--out-of", "3", "--provisional")
    read("ID number,name\n1,Kamiński\n", *export, "--gradebook", "file.csv")
    shown = run("show", "hw", "1").output
    assert all(word in shown for word in ("Kamiński", "dzień", "koń"))
    assert "Woźniak" in run("grades", "hw").output
    assert "no encoding called 'klingon'" in run("mark", "hw", "--encoding", "klingon").output
