import json

from problemgen.authoring.checks import checking
from tests.authoring.files import SOUND, edited, run, write


def problems(*sources):
    return [
        (report.id, problem.line, problem.message)
        for report in checking.check([str(source) for source in sources], 3)
        for problem in report.problems
    ]


def test_broken_files_do_not_hide_the_others(tmp_path):
    write(tmp_path / "a.yaml", "title: [")
    (tmp_path / "b.yaml").write_bytes(b"title: caf\xe9")
    write(tmp_path / "c.yaml", SOUND)
    write(tmp_path / "d.yaml", edited(("{total: 5}", "{total: 6}")))
    write(tmp_path / "bank.yaml", "titel: Mine")
    result = run("check", tmp_path, "--json", "--variants", 3)
    reports = json.loads(result.output)
    assert result.exit_code == 1
    assert [(r["id"].partition("/")[2], r["variants"], len(r["problems"])) for r in reports] == [
        ("bank", 0, 1), ("a", 0, 1), ("b", 0, 1), ("c", 3, 0), ("d", 3, 1),
    ]  # fmt: skip
    assert reports[-1]["problems"][0]["file"] == str(tmp_path / "d.yaml")
    assert reports[-1]["problems"][0]["line"] == 25


def test_a_fault_in_problemgen_does_not_hide_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "check_question", lambda *_: 1 / 0)
    write(tmp_path / "a.yaml", SOUND)
    write(tmp_path / "b.yaml", "title: No parts")
    first, second = problems(tmp_path)
    assert "ZeroDivisionError" in first[2]
    assert "add `parts`" in second[2]


def test_advice_alone_does_not_fail(tmp_path):
    result = run("check", write(tmp_path / "a.yaml", edited(("        valid: total > 0\n", ""))))
    assert result.exit_code == 0
    assert result.output.endswith("Checked 1 question: no problems, 1 piece of advice.\n")


def test_an_unknown_source_is_one_message():
    result = run("check", "logistic/roc-au")
    assert result.exit_code == 1
    assert "Did you mean 'logistic/roc-auc'?" in result.output


def test_with_no_source_the_bundled_banks_are_checked(tmp_path, monkeypatch):
    write(tmp_path / "first" / "a.yaml", SOUND)
    write(tmp_path / "second" / "b.yaml", SOUND)
    monkeypatch.setattr(checking, "BANKS", tmp_path)
    monkeypatch.setattr(checking, "bundled_banks", lambda: ["first", "second"])
    assert [report.id for report in checking.check(variants=1)] == ["a", "b"]


def test_a_sheet_is_checked_with_its_questions(tmp_path):
    write(tmp_path / "more" / "a.yaml", edited(("2*total", "2*totl")))
    sheet = write(tmp_path / "week.yaml", "instructions: $\\nosuch$\nquestions:\n- gone\n- more/a\n- lost\n")
    expected = [("week", 1), ("week", 3), ("week", 5), ("a", 7)]
    assert [found[:2] for found in problems(sheet)] == expected
    assert [found[:2] for found in problems(tmp_path)] == expected


def test_a_sheet_may_not_name_a_missing_part(tmp_path):
    write(tmp_path / "a.yaml", SOUND)
    sheet = write(tmp_path / "week.yaml", "questions:\n- {question: a, parts: [z]}\n")
    assert "there is no part 'z'" in problems(sheet)[0][2]


def test_a_bank_may_not_order_a_missing_question(tmp_path):
    write(tmp_path / "sums.yaml", SOUND)
    write(tmp_path / "bank.yaml", "order:\n- sum\n")
    assert [found[1:] for found in problems(tmp_path)] == [
        (2, "order[1]: the bank has no question called 'sum'. Did you mean 'sums'?")
    ]


def test_several_processes_give_the_same_reports(tmp_path, monkeypatch):
    sources = [str(write(tmp_path / f"{name}.yaml", SOUND)) for name in "ab"]
    alone = checking.check(sources, 3)
    monkeypatch.setattr(checking, "_VARIANTS_PER_PROCESS", 1)
    monkeypatch.setattr(checking, "core_count", lambda: 2)
    assert checking.check(sources, 3) == alone


def test_an_hour_has_at_most_forty_answers(tmp_path):
    def advice(count, time=""):
        names = [
            write(tmp_path / f"q{n}.yaml", edited(("minutes: 3", "minutes: 2"))).stem for n in range(count)
        ]
        sheet = write(tmp_path / "week.yaml", f"questions: {names}\n{time}")
        return " ".join(finding.message for finding in checking.check_file(sheet).advice)

    assert advice(20) == advice(21, "time: 2 hours") == ""
    assert "42 answers in 42 minutes, and an hour has at most 40" in advice(21)
    assert "The questions take 40 minutes" in advice(20, "time: 30")
    assert "The questions take 40 minutes" in advice(20, "time: 30 Minuten\nlanguage: de")
