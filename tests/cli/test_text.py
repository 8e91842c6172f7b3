from problemgen.cli.text.history import score_text


def test_half_a_hundredth_goes_up_as_it_does_in_the_grades():
    assert [score_text(score) for score in (0.125, 2.675, 3.0, None)] == ["0.13", "2.68", "3", "pending"]
