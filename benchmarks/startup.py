"""Start-up of the real A* article beside a page that only starts stock Pyodide.

Every visit is cold: a new browser profile with an empty cache.
"""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.rows import Row, row
from bundling import npm_folder
from tests.chromium import chromium
from tests.pages_server import PagesServer, pages_server
from tests.projects import ROOT, Project

ROUNDS = 7
SETTLE_MS = 700  # Opening a profile, and closing the last one, keep the cores busy.
ARTICLE = "a-star.html"
MOMENTS = ["firstStep", "firstResult"]
PEER = "stock Pyodide"

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,">
<script src="stock/pyodide.js"></script>
<script>
  var firstResult = loadPyodide().then((python) => (python.runPython("1 + 1"), performance.now()));
</script>
"""

# A reader in a hurry: presses Step in every frame until it works, then changes an input.
READER = """
if (window === top) {
  const frame = () => new Promise(requestAnimationFrame);
  const demo = () => document.getElementById("terrain-demo");
  window.firstStep = (async () => {
    while (!demo()?.querySelector("[data-do=step]")) await frame();
    const finished = demo().dataset.step;
    while (demo().querySelector("[data-do=step]").click(), demo().dataset.step === finished) {
      await frame();
    }
    await new Promise((resolve) => setTimeout(resolve));  // until that frame is painted
    return performance.now();
  })();
  window.firstResult = firstStep.then(() => new Promise((resolve, reject) => {
    const steps = demo().dataset.steps;
    new MutationObserver(() => {
      if (demo().ariaBusy === "true") return;
      if (demo().dataset.steps === steps) reject(new Error("The demo was not redrawn"));
      resolve(performance.now());
    }).observe(demo(), { attributeFilter: ["aria-busy"] });
    demo().querySelector("input[type=radio]:not(:checked)").click();
  }));
}
"""

WITHIN_A_MINUTE = """(name) => Promise.race([
  window[name],
  new Promise((_, reject) => setTimeout(reject, 60_000, new Error(`No ${name} in a minute`))),
])"""

Figures = dict[str, float]


def visit(
    browser: Browser, server: PagesServer, name: str, moments: list[str], reader: str = ""
) -> Figures:
    """Milliseconds from navigation to each moment, and the kilobytes sent by the last one."""
    with browser.new_page() as page:
        page.add_init_script(reader)
        page.wait_for_timeout(300)  # the browser is still busy making the profile
        page.wait_for_timeout(SETTLE_MS)
        server.requests.clear()
        page.goto(server.url + name, wait_until="commit")
        page.wait_for_function(f"'{moments[0]}' in window")
        figures = {moment: page.evaluate(WITHIN_A_MINUTE, moment) for moment in moments}
        return figures | {"kB": sum(request.size for request in server.requests) / 1000}


def race(
    browser: Browser, server: PagesServer, name: str, moments: list[str], reader: str
) -> list[Figures]:
    """The medians of our page and of the peer's, taking turns."""
    sides: list[Callable[[], Figures]] = [
        lambda: visit(browser, server, name, moments, reader),
        lambda: visit(browser, server, "stock.html", ["firstResult"]),
    ]
    for side in sides:
        side()  # The server compresses each file once, which no timed visit should pay for.
    rounds = [[side() for side in sides] for _ in range(ROUNDS)]
    return [
        {key: median(run[key] for run in runs) for key in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Project.copy_of(ROOT, Path(scratch)).build().out
        shutil.copytree(npm_folder("pyodide"), site / "stock")
        (site / "stock.html").write_text(STOCK_PAGE, encoding="utf-8")
        with pages_server(site) as server:
            ours, stock = race(browser, server, ARTICLE, MOMENTS, READER)
            server.hold("assets/python/")
            without_python = visit(browser, server, ARTICLE, ["firstStep"], READER)
        with pages_server(site, megabits=20, latency=0.04) as server:
            slow_ours, slow_stock = race(browser, server, ARTICLE, MOMENTS, READER)

    result, slow_result, size = stock["firstResult"], slow_stock["firstResult"], stock["kB"]
    rows = [
        ("First working Step", ours["firstStep"], result, "ms", 0.05),
        ("First live result", ours["firstResult"], result, "ms", 0.33),
        (
            "First live result, 20 Mbit/s and 40 ms",
            slow_ours["firstResult"],
            slow_result,
            "ms",
            0.5,
        ),
        ("Gzipped bytes that Step needs", without_python["kB"], size, "kB", 100 / size),
        ("Gzipped bytes before the first live result", ours["kB"], size, "kB", 5000 / size),
    ]
    return [row(name, ours, peer, PEER, unit, goal) for name, ours, peer, unit, goal in rows]
