"""An author's images and theme, wherever the page is shown."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Cell
from tests.pages_server import pages_server
from tests.projects import cells

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_images_suit_the_theme(project, visit, scheme):
    text = "![plain](a.svg) ![dark](a.svg#gh-dark-mode-only) ![light](a.svg#gh-light-mode-only)"
    project.write({"a.md": text, "a.svg": SVG}).build()
    page = visit(project.url("a.html"), color_scheme=scheme)
    for theme in (scheme, {"light": "dark", "dark": "light"}[scheme]):
        shown = page.locator("main img:visible").evaluate_all("all => all.map(each => each.alt)")
        assert shown == ["plain", theme]
        backing = "rgb(255, 255, 255)" if theme == "dark" else "rgba(0, 0, 0, 0)"
        expect(page.get_by_alt_text("plain")).to_have_css("background-color", backing)
        page.get_by_role("button", name="Dark theme").click()


def test_a_themes_files_reach_exports_and_the_404_page(project, visit, tmp_path):
    theme = {
        "../theme/style.css": "h1 {background: url('my dot.svg')}",
        "../static/my dot.svg": SVG,
    }
    project.write({"a.md": "# A", **theme}).build()
    assert project.run("export", "content/a.md", "--out", tmp_path / "a.html").returncode == 0
    with pages_server(project.out) as server:
        for url in ((tmp_path / "a.html").as_uri(), f"{server.url}deep/lost"):
            heading = visit(url, expect_errors=True).locator("h1")
            image = heading.evaluate("h1 => getComputedStyle(h1).backgroundImage")
            assert image.startswith('url("data:image/svg+xml;base64,')
        for path, link in (("lost", "See all the articles"), ("deep/lost", "one folder higher")):
            page = visit(server.url + path, expect_errors=True, java_script_enabled=False)
            page.get_by_role("link", name=link).click()
            expect(page).to_have_url(f"{server.url}index.html")


def test_the_preview_notices_replaced_folders_and_misplaced_settings(project, visit):
    project.write({"a.md": "# One", "../site.toml": ""})
    with project.serving() as (url, _):
        page = visit(f"{url}a.html", expect_errors=True)
        expect(page.locator("#preview-error")).to_contain_text("not read from here")
        (project.root / "site.toml").unlink()
        expect(page.locator("h1")).to_have_text("One")
        shutil.rmtree(project.content)
        for title in ("Two", "Three"):
            project.write({"a.md": f"# {title}"})
            expect(page.locator("h1")).to_have_text(title)


def test_an_edit_that_the_author_adopts_is_no_conflict(project, visit):
    page = visit(project.write({"a.md": cells("1 + 1")}).build().url("a.html"))
    Cell(page, "cell-1").write("2 + 2")
    project.write({"a.md": cells("2 + 2")}).build()
    page.reload()
    assert Cell(page, "cell-1").text == "4"
    assert page.locator(".offer").count() == 0 == page.evaluate("localStorage.length")
