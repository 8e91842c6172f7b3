"""Checks on a page in Chromium."""

from importlib.resources import files

from playwright.sync_api import expect

from tests.course.classroom import read_csv

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True}

expect.set_options(timeout=30_000)


def assert_accessible(page):
    """Passes axe-core in light and in dark, and is no wider than the screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8"))
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        options |= {"resultTypes": ["violations"], "preload": False}
        violations = page.evaluate("options => axe.run(options).then(result => result.violations)", options)
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def words_on(page):
    """All that can be seen, or is said by a screen reader."""
    return page.evaluate(
        """() => [document.title, document.body.innerText, ...["aria-label", "title", "alt", "placeholder"]
            .flatMap((name) => [...document.querySelectorAll(`[${name}]`)]
                .map((each) => each.getAttribute(name)))
        ].join("\\n")"""
    )


def follow(page, name, **options):
    """Clicks a link, and waits until the next page's scripts have run."""
    with page.expect_event("load"):
        page.get_by_role("link", name=name, **options).click()


def student_urls(store):
    return {row["id"]: row["url"] for row in read_csv(store.private / "links.csv")}


def box(page, field):
    return page.locator(f"[id='{field}']")


def reply(page, field):
    return page.locator(f"[data-field='{field}']")
