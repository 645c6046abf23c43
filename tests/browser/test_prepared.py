"""Drawings that the build made, and pages that open quickly."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Demo, python_is

SLOW = """
from stepthrough import Annotated, Choice, demo

@demo
def moods(mood: Annotated[str, Choice("plain", "endless", "failing", "other")] = "plain"):
    while mood == "endless":
        pass
    return f"It is {1 / 0 if mood == 'failing' else mood}."
"""


def test_phrases_and_choices_need_no_python_and_agree_with_it(server, visit):
    server.hold("assets/python/")
    page = visit(server.url + "a-star.html")
    demo = Demo(page, "terrain-demo")

    def tour():
        seen = []
        page.get_by_role("link", name="Triple the estimates").click()
        seen.append(demo.settled().seek(5).figure.locator(".scene").inner_text())
        assert demo.steps == 14
        demo.press("Defaults")
        for choice, steps in {"None": 79, "Inflated": 21, "Manhattan": 37}.items():
            assert demo.choose(choice).settled().steps == steps
            seen.append(demo.seek(9).figure.locator(".scene").inner_text())
        return seen

    prepared = tour()
    assert demo.press("Undo").settled().steps == 21
    server.release()
    python_is(page, "ready")
    server.requests.clear()
    assert tour() == prepared
    assert not [each for each in server.requests if "answers" in each.path]


def test_a_map_is_prepared_from_disk_and_a_missing_file_falls_back_on_python(site, server, visit):
    page = visit(
        site.url("searching-real-maps.html"), script="delete self.Worker", expect_errors=True
    )
    page.get_by_role("link", name="a maze").click()
    demo = Demo(page, "maps-demo").settled()
    expect(page.get_by_text("In a maze")).to_contain_text(f"against {demo.steps:,}.")
    server.missing.add("assets/answers/")
    page = visit(server.url + "searching-real-maps.html#maps-demo?kind=maze", expect_errors=True)
    live = Demo(page, "maps-demo")
    expect(live.figure).to_have_attribute("data-steps", str(demo.steps))
    pixels = "(canvas) => canvas.toDataURL()"
    assert (
        len(
            {
                each.seek(500).figure.locator("canvas").first.evaluate(pixels)
                for each in (demo, live)
            }
        )
        == 1
    )


def test_python_waits_for_a_drawing_on_its_way_and_takes_over_if_that_stalls(server, visit):
    page, asked = visit(server.url + "404.html"), []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/answers/*", lambda route: None)
    page.clock.install()
    server.hold("assets/python/")
    with page.expect_request("**/emscripten-*"):
        page.goto(server.url + "a-star.html", wait_until="domcontentloaded")
    with page.expect_request("**/answers/*"):
        demo = Demo(page, "terrain-demo").choose("None")
    server.release()
    page.wait_for_function("document.querySelector('#terrain-demo progress').value > 0.05")
    assert not [url for url in asked if "/wasm-" in url]
    page.clock.fast_forward(6_000)
    assert demo.settled().steps == 79


@pytest.mark.parametrize(
    ("source", "count", "phase"),
    [("", 1, "ready"), ("import 'absent'", 3, "ready"), ("import 'absent'", 4, "failed")],
)
def test_a_lost_worker_is_replaced(site, visit, source, count, phase):
    losing = f"""if (window !== top) {{
      const Plain = Worker;
      self.Worker = function (url, options) {{
        top.made = (top.made ?? 0) + 1;
        return new Plain(top.made > {count} ? url : "data:text/javascript,{source}", options);
      }};
    }}"""
    page = visit(site.url("a-star.html"), script=losing, expect_errors=True)
    python_is(page, phase)
    assert page.evaluate("made") > 1


def test_a_choice_that_fails_or_never_ends_does_not_fail_the_build(project):
    project.write({"a.py": SLOW, "a.md": "```demo moods\n```\n`{python} 6 * 7`"})
    project.write({"site.toml": "time_limit = 2"}).build()
    assert "<p>42</p>" in project.page("a.html")
    assert len(list(project.out.glob("assets/answers/*"))) == 1


def test_pointing_at_a_distance_lights_its_path(site, visit):
    page = visit(site.url("floyd-warshall.html"))
    demo = Demo(page, "fig-matrix")
    lit = demo.figure.locator("svg path[data-pointed]")
    demo.figure.locator('td[data-key="[0,3]"]').hover()
    assert sorted(
        lit.evaluate_all("all => all.map((e) => JSON.parse(e.dataset.key).join(''))")
    ) == [*("AB", "BC", "CD")]
    page.mouse.move(0, 0)
    demo.seek(0).figure.locator("[data-clicks]").press("ArrowRight")
    expect(lit).to_have_count(1)


def test_far_figures_wait_only_on_a_plain_opening(site, visit):
    note = """addEventListener("DOMContentLoaded", () => {
      self.waited = document.querySelector("#ties-demo .stage")?.checkVisibility() === false;
    })"""
    page = visit(site.url("dijkstra-vs-a-star.html"), script=note)
    assert page.evaluate("waited")
    assert page.locator("#ties-demo .stage").is_visible()
    page.reload()
    assert not page.evaluate("waited")
