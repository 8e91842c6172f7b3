import json

import pytest

from problemgen.course.handin.intake import mark_files
from tests.course.export.halves import ONE, THREE, TWO, issue, models


@pytest.fixture
def marked(tmp_path):
    """Of 3 marks, One has 2 and Two has 0. Three has 2 with 1 pending. The rest handed nothing in."""

    def make(roster):
        with issue(tmp_path, roster) as store:
            answers = {
                ONE: models(store, ONE) | {"1a_why": ""},
                TWO: {"1a_half": "1000"},
                THREE: models(store, THREE),
            }
            (tmp_path / "answers.json").write_text(json.dumps(answers), "utf-8")
            mark_files(store, [tmp_path / "answers.json"])
        return tmp_path / "hw"

    return make
