"""Whole pages: access, layout, search, themes and where they can be served from."""

import shutil
import zipfile
from itertools import cycle

import pytest
from playwright.sync_api import expect

from bundling import npm_folder
from tests.browser.reading import Cell, Demo, copied_by, python_is
from tests.pages_server import pages_server

ARTICLES = [
    "a-star",
    "dijkstra-vs-a-star",
    "searching-real-maps",
    "dijkstra",
    "negative-edges",
    "floyd-warshall",
    "choosing-a-shortest-path-algorithm",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def violations(page):
    page.evaluate((npm_folder("axe-core") / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], iframes: false, preload: false})")[
        "violations"
    ]
    return [(rule["id"], [node["html"][:150] for node in rule["nodes"][:3]]) for rule in found]


@pytest.mark.parametrize(
    ("name", "scheme"),
    [*zip([*ARTICLES, "index", "404"], cycle(["light", "dark"])), ("a-star", "dark")],
)
def test_axe_finds_no_violation(site, visit, name, scheme):
    page = visit(site.url(f"{name}.html"), color_scheme=scheme)
    if name == "a-star":
        Cell(page, "heuristic").run("def h(a, b): return 1 / 0  # fails")
        Demo(page, "terrain-demo").seek(9)
    if name == "index":
        assert violations(page) == []
        page.get_by_role("button", name="Search").click()
        page.get_by_role("searchbox").fill("heuristic")
        expect(page.locator("dialog li").first).to_be_visible()
    assert violations(page) == []


@pytest.mark.parametrize("name", ARTICLES)
@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1280, "height": 720}}])
def test_every_demo_fits_the_screen_and_nothing_shifts(server, visit, name, screen):
    server.hold("assets/p")  # The page's scripts, and Python.
    watch = """self.shift = 0; new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) shift += entry.value;
    }).observe({type: "layout-shift"})"""
    page = visit(server.url + "404.html", **screen)
    page.goto(f"{server.url}{name}.html#top", wait_until="commit")
    page.wait_for_selector("footer")
    page.wait_for_function("[...document.fonts].every((font) => font.status !== 'loading')")
    places = (
        "[...document.querySelectorAll('figure, h2')].map((e) => [e.offsetTop, e.offsetHeight])"
    )
    before = page.evaluate(places)
    page.screenshot()  # Waits for the frame that shows the whole page.
    page.evaluate(watch)
    server.release()
    page.wait_for_selector("html[data-player]", state="attached")
    if name == "a-star":
        page.locator("[data-live]").first.scroll_into_view_if_needed()
        python_is(page, "ready")
    assert page.evaluate("shift") == 0
    page.evaluate("for (const reset of document.querySelectorAll('[data-do=reset]')) reset.click()")
    assert page.evaluate(places) == before
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    heights = page.locator(".demo .stage").evaluate_all("all => all.map((s) => s.offsetHeight)")
    assert max(heights) <= screen["viewport"]["height"]


def test_printing_shows_finished_figures_and_no_controls(site, visit):
    page = visit(site.url("a-star.html"), color_scheme="dark")
    demo = Demo(page, "terrain-demo").seek(3)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert demo.step == 37
    assert page.locator("button:visible, input:visible").count() == 0
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert demo.step == 3


def test_the_theme_follows_the_system_until_it_is_switched(server, visit):
    page = visit(server.url + "index.html", color_scheme="dark")
    expect(page.locator("html")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("link", name="Dijkstra vs A*").click()
    expect(page.locator("html")).to_have_css("background-color", "rgb(252, 251, 248)")


def test_a_page_from_disk_reaches_its_storage_on_every_load(project, visit):
    """Chromium cuts off a page that asks too early, though on only a few loads in a hundred."""
    page = visit(project.write({"a.md": "# A"}).build().url("a.html"))
    page.get_by_role("button", name="Dark theme").click()
    for _ in range(200):
        page.reload()
        assert page.evaluate("document.documentElement.dataset.theme") == "dark"


def test_search_tells_a_star_from_a(project, home, visit):
    project.write(
        {
            "deep/stars.md": "# Stars\n\n## Use A*, not D*\n\nA*'s queue holds <b>`</script>`</b>.",
            "plain.md": "# A plain page\n\nA search of a café, in 探索算法.",
        }
    ).build()
    page = visit(home(project) + "deep/stars.html")
    page.get_by_role("button", name="Search").click()
    results = page.locator("dialog li b")
    for query, titles in [
        ("cafe", ["A plain page"]),
        ("算法", ["A plain page"]),
        ("zebra", []),
        ("A*", ["Stars › Use A*, not D*"]),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(results).to_have_text(titles)
    expect(page.locator("dialog li")).to_contain_text("</script>")
    results.click()
    expect(page.locator("h2:target")).to_contain_text("Use A*")


@pytest.mark.parametrize("prefix", ["/", "/repo/", "/a/b/"])
def test_one_output_serves_any_path_and_its_404_finds_home(site, visit, prefix):
    with pages_server(site.out, prefix) as server:
        page = visit(server.url)
        expect(page.locator(".poster svg")).to_have_count(len(ARTICLES))
        page.wait_for_load_state()
        assert not [
            sent for sent in server.requests if "python" in sent.path or "player" in sent.path
        ]
        page.get_by_role("link", name="A* Search").first.click()
        assert Demo(page, "terrain-demo").choose("None").settled().steps == 79
        assert {sent.status for sent in server.requests} == {200}

        lost = visit(server.url + "no/such/page.html", expect_errors=True)
        expect(lost.locator("html")).to_have_css("background-color", "rgb(252, 251, 248)")
        link = lost.get_by_role("link", name="See all the articles")
        expect(link).to_have_attribute("href", server.url + "index.html")


def test_a_page_that_outlives_a_redeploy_asks_for_a_reload(server, visit):
    page = visit(server.url + "a-star.html", expect_errors=True)
    server.missing |= {"assets/editor", "assets/search"}
    expect(Cell(page, "heuristic").press("Edit").figure).to_contain_text("reload the page")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("dialog")).to_contain_text("reload the page")


def test_an_export_works_alone(site, visit, tmp_path):
    file = tmp_path / "alone" / "a-star.html"
    done = site.run("export", "content/a-star.md", "--out", file)
    assert done.returncode == 0, done.stderr
    assert file.stat().st_size < 8_000_000
    page = visit(file.as_uri())
    assert Demo(page, "terrain-demo").choose("None").settled().steps == 79
    Cell(page, "heuristic").run("def h(a, b): return 0")
    expect(Demo(page, "heuristic-demo").status).to_contain_text("pays 14 in 64 expansions")
    expect(page.get_by_text("Dijkstra and A* race")).to_be_visible()
    assert page.locator("a:not([href^='#'])").count() == 0


def test_an_export_carries_images_and_imported_modules(project, visit, tmp_path):
    text = """
        ![A dot](pictures/dot.svg) See [the other](other.md#end).

        ```python live
        import statistics
        statistics.mean([1, 2])
        ```
    """
    dot = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
    project.write({"a.md": text, "other.md": "## End", "pictures/dot.svg": dot})
    project.run(
        "export", "content/a.md", "--out", tmp_path / "a.html", "--url", "https://example.org/x"
    )
    shutil.rmtree(project.root)
    page = visit((tmp_path / "a.html").as_uri())
    assert page.get_by_alt_text("A dot").evaluate("image => image.naturalWidth") == 7
    link = page.get_by_role("link", name="the other")
    expect(link).to_have_attribute("href", "https://example.org/x/other.html#end")
    assert Cell(page, "cell-1").run("import statistics\nstatistics.median([1, 5, 9])") == "5"


def test_the_archive_works_when_unpacked(project, visit, tmp_path):
    project.write({"a.md": "```python live\n6 * 7\n```"}).build("--zip", "site.zip")
    with zipfile.ZipFile(project.root / "site.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert Cell(visit((tmp_path / "unpacked/a.html").as_uri()), "cell-1").run("6 * 9") == "54"


def test_text_stays_text_everywhere(project, visit):
    text = "{{ x }} {% y %} {#z </script> <b>&amp; A*"
    project.write(
        {
            "a.md": f"---\ntitle: '{text}'\n---\n`{text}` `{{python}} TEXT`\n\n```demo labels\n```",
            "a.py": f"""
                from stepthrough import *
                TEXT = {text!r}
                @demo
                def labels(typed: Annotated[str, TextBox(TEXT)] = TEXT):
                    Picture(600, 40, label=typed).text(300, 20, typed, key=typed, label=typed)
                    Queue(typed).add(typed, note=typed)
                    yield "first"
                    yield typed
            """,
        }
    ).build()
    page = visit(project.url("a.html"))
    assert page.title() == f"{text} · Articles"
    expect(page.locator("h1")).to_have_text(text)
    expect(page.locator("article > p")).to_have_text(f"{text} {text}")
    demo = Demo(page, "labels")
    for typed in (text, text + "<img src=x>"):
        demo.figure.get_by_role("textbox", name=text).fill(typed)
        for place in (demo.status, demo.figure.locator("svg text"), demo.figure.locator(".chip b")):
            expect(place).to_have_text(typed)


def test_the_preview_follows_saves_and_survives_mistakes(project, visit):
    body = "# Title\n\n" + "Text.\n\n" * 99 + "Value `{python} VALUE`."
    project.write({"a.md": body, "a.py": "VALUE = open('n.txt').read()", "n.txt": "one"})
    project.write({"draft.md": "---\ndraft: true\n---\n# Soon"})
    with project.serving() as (url, process):
        draft = visit(url + "draft.html")
        expect(draft.locator("h1")).to_have_text("Soon")
        page = visit(url + "a.html")
        page.evaluate("scrollTo(0, 1500)")
        for change, shown in [
            ({"n.txt": "two"}, "Value two."),
            ({"a.py": "VALUE = 1 / 0"}, "content/a.py:1: ZeroDivisionError"),
            ({"a.py": "VALUE = 3"}, "Value 3."),
            ({"site.toml": "title = 'Renamed'"}, "Renamed"),
            ({"../theme/footer.html": "<footer>My footer</footer>"}, "My footer"),
            ({"a.md": body + " More."}, "Value 3. More."),
        ]:
            project.write(change)
            expect(page.get_by_text(shown)).to_be_attached()
        page.wait_for_function("scrollY === 1500")
        assert any("ZeroDivisionError" in line for line in process.stdout)
        for tab in (page, draft):
            tab.close()
    assert not project.out.exists()


def test_a_save_during_the_previews_reload_keeps_the_place(project, visit):
    body = '<script src="pause.js"></script>\n\n' + "Text.\n\n" * 99
    project.write({"a.md": body, "pause.js": ""})
    with project.serving() as (url, _):
        page, watcher, held = visit(url + "a.html"), visit(url + "a.html"), []
        page.evaluate("scrollTo(0, 1500)")
        page.route("**/reload.js", lambda route: held.append(route))
        page.route("**/pause.js*", lambda route: None)
        with page.expect_request("**/reload.js"):
            project.write({"a.md": body + "First save."})
        project.write({"a.md": body + "Second save."})
        expect(watcher.get_by_text("Second save.")).to_be_attached()
        with page.expect_request_finished(lambda request: "status.js" in request.url):
            held[0].continue_()
        page.wait_for_timeout(200)  # Time to reload too soon. A slow machine only hides the fault.
        page.unroute_all()  # This lets the held requests go.
        expect(page.get_by_text("Second save.")).to_be_attached()
        page.wait_for_function("scrollY === 1500")
        for tab in (page, watcher):
            tab.close()


def test_code_can_be_copied_and_an_authors_embeds_work_beside_python(project, visit):
    text = """
        ```python
        x = "<b>"
        ```

        <iframe title="Embedded" src="frame.html"></iframe>

        <script src="own.js"></script>

        ```python live
        ```
    """
    project.write({"a.md": text, "frame.html": "<p>Framed", "own.js": "self.own = 7"}).build()
    with pages_server(project.out) as server:
        page = visit(server.url + "a.html")
        python_is(page, "ready")
        expect(page.frame_locator("[title=Embedded]").locator("p")).to_have_text("Framed")
        assert page.evaluate("own") == 7
        assert copied_by(page.get_by_role("button", name="Copy")) == 'x = "<b>"\n'
