"""Every wait and failure is said where the reader is looking."""

from playwright.sync_api import expect

from tests.browser.reading import Cell, Demo, python_is

SMALL = {"viewport": {"width": 320, "height": 400}, "has_touch": True, "is_mobile": True}


def test_on_a_phone_waits_and_stalls_are_in_sight_and_each_retry_asks_again(server, visit):
    server.hold("assets/python/")
    page = visit(server.url + "404.html", **SMALL)
    page.clock.install()
    page.goto(server.url + "a-star.html", wait_until="domcontentloaded")
    demo = Demo(page, "terrain-demo").choose("None")
    expect(demo.figure.locator(".python-loading")).to_be_in_viewport()
    for attempt in (1, 2):
        page.clock.fast_forward(15_000)
        expect(demo.figure.get_by_text("has stalled")).to_be_in_viewport()
        with page.expect_request(f"**/*retry={attempt}"):
            demo.press("Retry")
    server.release()
    python_is(page, "ready")
    assert demo.settled().steps == 79
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_player_that_failed_to_load_can_be_fetched_again(server, visit):
    server.missing.add("assets/player")
    demo = Demo(visit(server.url + "a-star.html", expect_errors=True), "terrain-demo")
    expect(demo.figure.get_by_text("controls could not be loaded")).to_be_visible()
    server.missing.clear()
    demo.press("Retry")
    expect(demo.figure.locator(".no-player")).to_have_count(0)
    assert demo.press("Step").step == 1


def test_a_phrase_offers_the_way_back(site, visit):
    page = visit(site.url("dijkstra-vs-a-star.html"))
    phrase = page.get_by_role("link", name="next to the start")
    phrase.click()
    page.get_by_role("button", name="Back to the text").click()
    expect(phrase).to_be_in_viewport()
    expect(phrase).to_be_focused()


def test_the_reference_code_may_use_other_containers(site, visit):
    page = visit(site.url("a-star.html"))
    code = """from queue import PriorityQueue
def astar(start, goal, neighbours, h):
    frontier = came_from = None
    frontier, came_from, g = PriorityQueue(), {}, {start: 0}
    frontier.put((h(start), start))
    while (v := frontier.get()[1]) != goal:
        for n, cost in neighbours(v):
            if g[v] + cost < g.get(n, 999):
                g[n], came_from[n] = g[v] + cost, v
                frontier.put((g[n] + h(n), n))
    path = (v,)
    while path[0] in came_from:
        path = (came_from[path[0]], *path)
    return g[goal], path"""
    assert Cell(page, "reference").run(code) == ""
    demo = Demo(page, "listing-demo")
    expect(demo.status).to_contain_text("That is the cheapest.")
    expect(demo.seek(3).figure.locator("svg .t-open:visible")).to_have_count(1)
