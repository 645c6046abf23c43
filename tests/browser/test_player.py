"""Stepping, editing and sharing a demo."""

import random
import shutil

import pytest
from playwright.sync_api import expect

from graphsearch import Grid, Search, astar
from tests.browser.reading import Demo, python_is, stopped_clock
from tests.projects import ROOT, Project

START, GOAL = (4, 2), (3, 10)


@pytest.fixture
def demo(site, visit):
    return Demo(visit(site.url("a-star.html")), "terrain-demo")


def test_forwards_and_back_reach_the_same_state(demo):
    finished = demo.picture()
    ten = demo.press("Reset").press("Step", 10).picture()
    assert demo.press("Step", 2).picture() != ten
    assert demo.press("Back", 2).picture() == ten
    assert demo.seek(37).picture() == finished


def test_chips_stand_in_the_engines_order_and_point_at_cells(demo):
    search = Search(Grid(demo.costs()), START, GOAL)
    for _ in range(20):
        next(search)
    chips = demo.seek(20).figure.locator(".chip:visible")
    assert chips.all_text_contents() == [f"{v}g {g}h {h}f {f}" for v, g, h, f in search.frontier()]
    first, last = search.frontier()[0].vertex, search.frontier()[-1].vertex
    chips.first.hover()
    expect(demo.cell(*first)).to_have_attribute("data-pointed", "")
    demo.page.mouse.move(*demo.centre(*last))
    expect(demo.figure.locator(".chip[data-pointed]")).to_contain_text(str(last))
    expect(demo.figure.locator(".line[data-pointed]")).to_have_count(len(search.path_to(last)) - 1)


def test_run_starts_over_pauses_and_keeps_quiet(demo):
    clock = stopped_clock(demo.page)
    assert demo.press("Run").step == 0
    expect(demo.status).to_have_attribute("aria-live", "off")
    clock.run_for(1250)
    assert demo.step == 2
    demo.press("Pause")
    clock.run_for(1000)
    assert demo.step == 2
    expect(demo.status).to_have_attribute("aria-live", "polite")
    demo.figure.get_by_label("Speed").select_option("8")
    demo.press("Run")
    clock.run_for(1050)
    assert demo.step == 18
    clock.run_for(2000)
    assert demo.step == 37
    expect(demo.button("Run")).to_be_visible()


def test_thirty_quick_edits_some_before_python_is_ready(server, visit):
    server.hold("assets/python/")
    demo = Demo(visit(server.url + "a-star.html"), "terrain-demo")
    costs, rng = demo.costs(), random.Random(3)
    for count in range(30):
        row, column = rng.randrange(3), rng.randrange(4, 8)
        costs[row][column] = {1: 3, 3: 9, 9: 1}[costs[row][column]]
        demo.click(row, column)
        if count == 14:
            expect(demo.figure).to_have_attribute("aria-busy", "true")
            server.release()
    assert demo.settled().costs() == costs
    assert demo.steps == astar(Grid(costs), START, GOAL).expanded


def test_a_drag_redraws_as_it_goes_and_undoes_as_one(demo):
    before, built = demo.costs(), demo.picture()
    assert demo.drag((0, 0), (0, 4), release=False).settled().costs()[0][:6] == [3] * 5 + [1]
    demo.page.mouse.move(*demo.centre(0, 5))
    demo.page.mouse.up()
    painted = demo.settled().costs()
    assert painted[0][:7] == [3] * 6 + [1]
    assert demo.choose("None").settled().steps != 37
    assert demo.press("Defaults").settled().picture() == built
    expect(demo.figure.get_by_role("radio", name="Manhattan")).to_be_checked()
    assert demo.press("Undo").settled().costs() == painted
    assert demo.press("Undo", 2).settled().costs() == before
    expect(demo.button("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_walled_in_goal_and_a_start_on_the_goal(demo):
    demo.choose("Wall").drag((0, 9), (7, 9)).settled()
    expect(demo.status).to_contain_text("No path")
    demo.press("Defaults").drag(START, GOAL).settled()
    expect(demo.status).to_contain_text("The path costs 0 and took 1 expansion,")


def test_a_phrase_in_the_prose_sets_the_inputs(demo):
    demo.page.get_by_role("link", name="Triple the estimates").click()
    expect(demo.status).to_contain_text("costs 21 and took 14")
    expect(demo.status).to_contain_text("the cheapest costs 15, so this is 40% more")
    expect(demo.figure.get_by_role("slider", name="Inflation")).to_have_value("3")
    expect(demo.figure.locator("svg .t-good")).to_be_visible()


def test_a_copied_link_restores_inputs_and_step(site, home, visit):
    demo = Demo(visit(home(site) + "a-star.html"), "terrain-demo")
    demo.choose("Wall").click(3, 5).choose("Inflated").drag(START, (6, 0)).settled().seek(9)
    link = demo.copied_link()
    fresh = Demo(visit(link), "terrain-demo").settled()
    assert (fresh.step, fresh.picture()) == (9, demo.picture())
    expect(fresh.figure.get_by_role("radio", name="Inflated")).to_be_checked()


def test_damaged_links_give_the_defaults_and_a_message(site, visit, demo):
    link = demo.click(0, 0).settled().copied_link()
    base = site.url("a-star.html") + "#terrain-demo"
    bad = ["?heuristic=psychic", "?factor=1e9", "?terrain=11+1", "?start=[1]", "?nonsense=%", "@x"]
    for damaged in [link[:-15], *(base + ending for ending in bad)]:
        demo.click(1, 1).settled()
        demo.page.goto(damaged)
        expect(demo.warning).to_contain_text("This link is damaged")
        assert demo.settled().steps == 37


def test_a_link_cannot_carry_code(site, visit):
    page = visit(site.url("a-star.html") + "#heuristic-demo?code=h%3Dlambda+a,b:0")
    expect(Demo(page, "heuristic-demo").warning).to_contain_text("A link cannot set code")


def test_the_keyboard_alone_edits_a_grid(demo):
    keys, said = demo.page.keyboard, demo.page.locator("[data-announcer]")
    demo.figure.get_by_role("radio", name="Cost").focus()
    keys.press("Tab")
    expect(demo.figure.get_by_role("application")).to_be_focused()
    for key in ["ArrowDown"] * 4 + ["ArrowRight"]:
        keys.press(key)
    expect(said).to_contain_text("Row 4, column 1: cost 1")
    keys.press("Enter")
    expect(said).to_contain_text("Row 4, column 1: cost 3")
    for key in ("ArrowRight", "Shift+ArrowUp", "Shift+ArrowUp"):
        keys.press(key)
    expect(said).to_contain_text("Row 2, column 2: cost 1, start")
    keys.press("Tab")
    assert demo.page.evaluate("document.activeElement.closest('svg')") is None


def test_a_finger_taps_drags_handles_and_still_scrolls(site, visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(site.url("a-star.html"), **phone)
    demo, touch = Demo(page, "terrain-demo"), page.context.new_cdp_session(page)

    def swipe(start, end):
        (x, y), (_, to) = demo.centre(*start), demo.centre(*end)
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
        for share in range(1, 11):
            point = {"x": x, "y": y + (to - y) * share / 10}
            touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    demo.press("Touch edits")
    page.touchscreen.tap(*demo.centre(0, 0))
    expect(demo.cell(0, 0)).to_have_attribute("data-label", "Row 0, column 0: cost 3")
    demo.press("Touch edits")
    costs, top = demo.settled().costs(), page.evaluate("scrollY")
    swipe(START, (1, 2))
    expect(demo.cell(1, 2)).to_have_attribute("data-label", "Row 1, column 2: cost 1, start")
    assert page.evaluate("scrollY") == top
    swipe((7, 0), (2, 0))
    page.wait_for_function(f"scrollY > {top}")
    assert demo.settled().costs() == costs


def test_a_missing_runtime_says_so_and_retry_keeps_the_edit(server, visit):
    server.missing.add("assets/python/wasm")
    page = visit(server.url + "a-star.html", expect_errors=True)
    demo = Demo(page, "terrain-demo")
    python_is(page, "failed")
    expect(demo.figure.locator(".python-failed")).to_contain_text("reload", ignore_case=True)
    assert demo.press("Step", 2).step == 2
    demo.choose("None")
    server.missing.clear()
    assert demo.press("Retry").settled().steps == 79


def test_with_webassembly_off_the_default_run_still_steps(site, visit):
    page = visit(site.url("a-star.html"), script="delete globalThis.WebAssembly")
    demo = Demo(page, "terrain-demo")
    expect(demo.figure.locator(".python-failed")).to_contain_text("WebAssembly")
    assert demo.choose("None").press("Defaults").settled().press("Step").step == 1


def test_save_data_waits_for_first_use(server, visit):
    saving = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    page = visit(server.url + "a-star.html", script=saving)
    demo = Demo(page, "terrain-demo").press("Step", 3)
    python_is(page, "idle")
    assert not [sent for sent in server.requests if "python" in sent.path]
    assert demo.choose("None").settled().steps == 79
    assert not [sent for sent in server.requests if "editor" in sent.path or "library" in sent.path]


def test_a_replaying_demo_plays_after_a_click(visit, tmp_path):
    examples = Project(tmp_path)
    shutil.copytree(ROOT / "docs/examples/content/1-arrays", examples.content / "1-arrays")
    examples.write({"site.toml": "[macros]\nfloor = '#1'"}).build()
    demo = Demo(visit(examples.url("1-arrays/binary-search.html")), "fig-search")
    python_is(demo.page, "ready")
    clock = stopped_clock(demo.page)
    demo.figure.locator("text[data-key='2']").click()
    expect(demo.button("Pause")).to_be_visible()
    clock.resume()
    demo.page.keyboard.press("ArrowRight")
    demo.page.keyboard.press("Enter")
    expect(demo.status).to_have_text("Found 5, at index 1.")


def test_back_returns_to_a_distant_phrase_and_edits_outlast_a_reload(site, visit):
    page = visit(site.url("dijkstra-vs-a-star.html"))
    phrase = page.get_by_role("link", name="next to the start")
    phrase.click()
    demo = Demo(page, "race-demo").settled()
    steps = demo.steps
    assert steps < 10
    page.go_back()
    expect(phrase).to_be_in_viewport()
    page.reload()
    expect(demo.figure).to_have_attribute("data-steps", str(steps))


def test_a_demo_that_never_ends_can_be_stopped(project, visit):
    module = """
        from stepthrough import Annotated, Choice, demo
        @demo
        def spin(mode: Annotated[str, Choice("first", "endless", "last")] = "first"):
            while mode == "endless":
                pass
            return mode
    """
    page = visit(project.write({"a.md": "```demo spin\n```", "a.py": module}).build().url("a.html"))
    demo = Demo(page, "spin").choose("endless").press("Stop").settled()
    expect(demo.figure.get_by_role("radio", name="first")).to_be_checked()
    expect(demo.choose("last").status).to_have_text("last")
