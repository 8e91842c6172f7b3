"""The marking queue, in Chromium against a real server."""

from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.course import by_hand
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sources import load_sheet
from tests.course.classroom import hand_in, marks, pending_groups, people, right
from tests.web.pages import assert_accessible, follow
from tests.web.staff.marking import asked, press, prose_scores, shows, told


def test_a_number_is_saved_as_it_was_typed(sam, store):
    for keys, score, points in [
        ("1.5", 1.5, ()),
        ("0,2", 0.2, ()),
        (".5", 0.5, ()),
        ("4", 4, ()),
        ("m2,5", 2.5, ()),
        ("12", 4, (0, 1)),
        ("1", 3, (0,)),
    ]:
        press(sam, f"{keys}\n", "Luck")
        decision = marks(store, "001")["3a_why"].decision
        assert (decision.score, decision.points) == (score, points), keys
        press(sam, "u", "Twice it")
    sam.keyboard.type("10\n")
    told(sam, "'10' is not a mark")
    assert prose_scores(store) == [None] * 3


def test_enter_saves_after_a_click_on_full(sam, store):
    sam.get_by_role("button", name="Full").click()
    press(sam, "\n", "Luck")
    assert prose_scores(store) == [4, 4, None]


def test_a_half_written_comment_outlasts_names_undo_and_a_reload(server, prose, visit):
    page = visit(server.desk + "marking/3a_why/")
    comment = page.get_by_label("Comment for the student")
    press(page, "2.5cFirst\n", "Luck")
    page.keyboard.type("cHalf a tho")
    page.keyboard.press("Escape")
    press(page, "n", "Student Three")
    expect(comment).to_have_value("Half a tho")
    press(page, "u", "Twice it")
    expect(comment).to_have_value("First")
    press(page, "j", "Luck")
    page.reload()
    expect(comment).to_have_value("Half a tho")


def test_an_assistant_goes_back_corrects_a_group_and_undoes_across_reloads(sam, store):
    press(sam, "m2\n", "Luck")
    press(sam, "0\n", "Nothing to mark")
    for then in ("Luck", "Sam gave 2 of 4"):
        sam.reload()
        press(sam, "k", then)
    press(sam, "m1\n", "Nothing to mark")
    assert prose_scores(store) == [1, 1, 0]
    follow(sam, "3 marked")
    expect(sam.locator("#answers td:first-child")).to_have_text(["1 / 4", "0 / 4"])
    assert_accessible(sam)
    press(sam, "u", "Sam gave 2 of 4")
    assert prose_scores(store) == [2, 2, 0]
    sam.reload()
    press(sam, "u", "Luck")
    assert prose_scores(store) == [2, 2, None]


def test_a_retyping_shows_its_result_and_is_undone(server, prose, store, visit):
    hand_in(store, "001", {"2a_square": "about (("})
    page = visit(server.desk + "marking/2a_square/")
    for undo in ("Undo retyping", "Restore the original"):
        press(page, f"r{right(store, '001')['2a_square']}\n", "3 / 3")
        page.reload()
        page.get_by_role("button", name=undo).click()
        told(page, "Took the retyping back")
        assert (marks(store, "001")["2a_square"].answer, page.locator("h1").inner_text()) == (
            "about ((",
            "2a_square",
        )


def test_j_leaves_a_part(server, prose, store, visit):
    hand_in(store, "001", {"2a_square": "(("})
    page = visit(server.desk + "marking/2a_square/")
    for then in ("Twice it", "Luck", "4 answers to mark"):
        press(page, "j", then)


def test_a_clash_says_who_gave_what_and_keeps_the_comment(sam, store):
    by_hand.decide(store, pending_groups(store)[0].marks, 1, "Ana", "Too short.")
    sam.keyboard.type("m3cWell put\n")
    told(sam, "Ana gave this answer 1 mark, with the comment “Too short.”")
    expect(sam.get_by_label("Comment for the student")).to_have_value("Well put")
    assert prose_scores(store) == [1, 1, None]
    press(sam, "\n", "Luck")
    assert (prose_scores(store), marks(store, "002")["3a_why"].reason) == ([3, 3, None], "Well put")


def test_a_save_whose_reply_was_lost_is_still_ones_own(sam, store):
    sam.route("**/mark", lambda route: (route.fetch(), route.abort()))
    sam.keyboard.type("f\n")
    told(sam, "may not have been saved")
    sam.unroute_all(behavior="ignoreErrors")
    sam.keyboard.press("Enter")
    told(sam, "Gave 4 of 4 to 2 identical answers")
    assert len(store.hand_marks.history(1, "3a_why")) == 1


def test_a_rubric_point_is_changed_for_everyone_who_got_it(server, sam, store, visit):
    press(sam, "1\n", "Luck")
    press(sam, "2\n", "Nothing to mark")
    expect(sam.get_by_text("Change the rubric")).to_have_count(0)
    desk = visit(server.desk + "marking/3a_why/list")
    follow(desk, "3 / 4")
    follow(desk, "Change the rubric")
    desk.get_by_label("Worth of point 1").fill("2,5")
    desk.locator("textarea").nth(1).fill("It names a whole number.")
    assert_accessible(desk)
    assert "will lower 2 grades" in asked(desk, "Change it for everyone", agree=False)
    assert prose_scores(store) == [3, 3, 1]
    asked(desk, "Change it for everyone")
    shows(desk, "It names a whole number.")
    assert prose_scores(store) == [2.5, 2.5, 1]


# Whether all of an element is in the window, and in every pane that could scroll it out of sight.
IS_IN_SIGHT = """element => {
  const { top, bottom } = element.getBoundingClientRect();
  const panes = [element.closest(".pane"), element.closest(".column")].filter(Boolean);
  const frames = [{ top: 0, bottom: innerHeight }, ...panes.map((pane) => pane.getBoundingClientRect())];
  return frames.every((frame) => top >= frame.top - 1 && bottom <= frame.bottom + 1);
}"""


def test_prompt_answer_rubric_and_model_figure_are_on_one_screen(tmp_path, visit):
    with create_store(tmp_path / "hw", load_sheet(["logistic"]), people(1), seed="test") as store:
        fields = [box.field for box in store.boxes.values() if box.by_hand]
        hand_in(store, "001", dict.fromkeys(fields, "A sentence of about the usual length, I think. " * 6))
    with serving(store.folder) as server:
        page, figures = visit(server.desk, viewport={"width": 1280, "height": 800}), 0
        for field in fields:
            page.goto(f"{server.desk}marking/{field}/")
            page.evaluate("document.fonts.ready")
            model = page.locator(".model svg.picture:not(p svg, .display svg, figcaption svg)").all()
            figures += len(model)
            wanted = [
                page.locator(".prompt .ask").last,
                page.locator(".given"),
                page.locator("#marking"),
                *model,
            ]
            assert [each.evaluate(IS_IN_SIGHT) for each in wanted] == [True] * len(wanted), field
    assert figures
