"""Start-up of every article, beside a page that only starts stock Pyodide.

Every visit is cold: a new browser profile with an empty cache.
"""

import re
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.rows import Row, row
from bundling import npm_folder
from tests.chromium import chromium
from tests.pages_server import PagesServer, pages_server
from tests.projects import ROOT, Project

ROUNDS = 5
SETTLE_MS = 700  # Opening a profile, and closing the last one, keep the cores busy.
ARTICLE = "a-star.html"
SLOW_MEGABITS = 1.6
PAUSES_MS = (0, 2500)  # Before a press: none, and until Python's download fills the link.
MOMENTS = ["firstStep", "firstResult"]
PEER = "stock Pyodide"

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,">
<script src="stock/pyodide.js"></script>
<script>
  var firstResult = loadPyodide().then((python) => (python.runPython("1 + 1"), performance.now()));
</script>
"""

# A reader in a hurry: presses Step in every frame until it works, then edits so as to need Python.
READER = """
if (window === top) {
  const frame = () => new Promise(requestAnimationFrame);
  const redrawn = (demo) => new Promise((resolve, reject) => {
    new MutationObserver(() => {
      if (demo.ariaBusy === "true") return;
      if (demo.querySelector(".warning").textContent) reject(new Error("The edit was refused"));
      resolve(performance.now());
    }).observe(demo, { attributeFilter: ["aria-busy"] });
  });
  window.firstStep = (async () => {
    const first = () => document.querySelector("figure.demo");
    while (!first()?.querySelector("[data-do=step]")) await frame();
    const { dataset } = first(), { step, steps } = dataset;
    const hasPlayer = () => "player" in document.documentElement.dataset;
    const works = () => steps === "0" ? hasPlayer() : dataset.step !== step;
    while (first().querySelector("[data-do=step]").click(), !works()) await frame();
    await new Promise((resolve) => setTimeout(resolve));  // until that frame is painted
    return performance.now();
  })();
  window.firstResult = firstStep.then(async () => {
    if (location.search) return;
    while (!document.querySelector("footer")) await frame();
    const demo = document.querySelector("figure.demo[data-live]"), done = redrawn(demo);
    const button = demo.querySelector("button[data-input]");
    const slider = demo.querySelector(".widgets > label > [type=range]");
    if (button) button.click();
    else if (slider) slider.stepUp(), slider.dispatchEvent(new Event("input"));
    else {
      const picture = demo.querySelector("svg[role=application]");
      picture.focus();
      for (const key of ["ArrowRight", "Enter"]) {
        picture.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    }
    const time = await done;
    if (document.documentElement.dataset.python !== "ready") throw new Error("Python never ran");
    return time;
  });
  // Milliseconds from a press of the Nth phrase, choice or switch until its picture is there.
  window.prepared = async ([number, pause]) => {
    await firstStep;
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    while (!document.querySelector("footer")) await frame();
    const widgets = ".widget :is([type=radio]:not(:checked), [type=checkbox])";
    const all = document.querySelectorAll(`a[data-sets], ${widgets}`);
    const control = all[number], began = performance.now();
    if (!control) return null;
    const demo = control.closest("figure") ?? document.getElementById(control.hash.slice(1));
    const done = redrawn(demo);
    control.click();
    const name = demo.id + (control.dataset.sets ?? `?${control.dataset.input}=${control.value}`);
    return [demo.ariaBusy === "true" ? await done - began : 0, name];
  };
}
"""
FIRST_PAINT = """
window.firstPaint = new Promise((resolve) => {
  new PerformanceObserver((list) => resolve(list.getEntries()[0].startTime))
    .observe({ type: "paint", buffered: true });
});
"""
FIGURES_AND_SCRIPTS = re.compile(
    r"<figure.*?</figure>(?!</template>)|<script.*?</script>", re.DOTALL
)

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


def medians(sides: dict[str, Callable[[], Figures]], rounds: int = ROUNDS) -> dict[str, Figures]:
    """Taking turns."""
    for side in sides.values():
        side()  # The server compresses each file once, which no timed visit should pay for.
    runs = [{name: side() for name, side in sides.items()} for _ in range(rounds)]
    return {
        name: {key: median(run[name][key] for run in runs) for key in runs[0][name]}
        for name in sides
    }


def race(
    browser: Browser, server: PagesServer, name: str, moments: list[str], reader: str
) -> list[Figures]:
    """The medians of our page and of the peer's."""
    sides = {name: partial(visit, browser, server, name, moments, reader)}
    return list(medians(sides | {PEER: _stock(browser, server)}).values())


def _stock(browser: Browser, server: PagesServer) -> Callable[[], Figures]:
    return partial(visit, browser, server, "stock.html", ["firstResult"])


def prepared_times(browser: Browser, server: PagesServer, name: str) -> dict[str, float]:
    """For each phrase, choice and switch of an article, on a cold page of its own."""

    def press(number: int, pause: int) -> list[Any] | None:
        with browser.new_page() as page:
            page.add_init_script(READER)
            page.goto(f"{server.url}{name}?cold", wait_until="commit")
            page.wait_for_function("'prepared' in window")
            return page.evaluate("prepared", [number, pause])

    times = {}
    for number in count():
        if not all(presses := [press(number, pause) for pause in PAUSES_MS]):
            break
        time, control = max(presses)
        times[control[:60]] = time
    return times


def measure() -> list[Row]:
    names = [
        f"{path.stem}.html" for path in sorted(ROOT.glob("content/*.md")) if path.stem != "index"
    ]
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Project.copy_of(ROOT, Path(scratch)).build().out
        shutil.copytree(npm_folder("pyodide"), site / "stock")
        (site / "stock.html").write_text(STOCK_PAGE, encoding="utf-8")
        for name in names:
            text = FIGURES_AND_SCRIPTS.sub("", (site / name).read_text("utf-8"))
            (site / f"text-{name}").write_text(text, "utf-8")

        def articles(server: PagesServer) -> dict[str, Callable[[], Figures]]:
            ours = {name: partial(visit, browser, server, name, MOMENTS, READER) for name in names}
            return ours | {PEER: _stock(browser, server)}

        with pages_server(site) as server:
            texts = {
                f"text-{name}": partial(
                    visit, browser, server, f"text-{name}", ["firstPaint"], FIRST_PAINT
                )
                for name in names
            }
            near = medians(articles(server) | texts)
            server.hold("assets/python/")
            server.hold(".woff2")
            bare = {name: visit(browser, server, name, ["firstStep"], READER) for name in names}
        with pages_server(site, megabits=20, latency=0.04) as server:
            far = medians(articles(server), 3)
        with pages_server(site, megabits=SLOW_MEGABITS, latency=0.15) as server:
            pressed = {
                k: v for name in names for k, v in prepared_times(browser, server, name).items()
            }

    def worst(what: str, ours: Figures, peers: Figures, peer: str, unit: str, goal: float) -> Row:
        print(what, {name: f"{ours[name]:.0f} / {peers[name]:.0f}" for name in ours})
        name = max(ours, key=lambda name: ours[name] / peers[name])
        return row(
            f"{what} (`{name.removesuffix('.html')}`)", ours[name], peers[name], peer, unit, goal
        )

    def each(figures: dict[str, Figures], key: str, page: str = "{}") -> Figures:
        return {name: figures[page.format(name)][key] for name in names}

    steps, stock, size = (
        each(near, "firstStep"),
        each(near, "firstResult", PEER),
        each(near, "kB", PEER),
    )
    slow, slow_stock = each(far, "firstResult"), each(far, "firstResult", PEER)
    paints, second = each(near, "firstPaint", "text-{}"), dict.fromkeys(pressed, 1000.0)
    others = {name: time for name, time in pressed.items() if not name.startswith("maps-demo")}
    press = f"A phrase, choice or switch on a cold page, {SLOW_MEGABITS} Mbit/s and 150 ms"
    return [
        worst("First working Step", steps, stock, PEER, "ms", 0.1),
        worst("First working Step", steps, paints, "Its text's first paint", "ms", 1.5),
        worst("First live result", each(near, "firstResult"), stock, PEER, "ms", 0.4),
        worst("First live result, 20 Mbit/s and 40 ms", slow, slow_stock, PEER, "ms", 0.5),
        worst(press, pressed, second, "Limit", "ms", 1),
        worst("The same, maps aside", others, second, "Limit", "ms", 1),
        worst("Gzipped bytes that Step needs", each(bare, "kB"), size, PEER, "kB", 0.0157),
        worst(
            "Gzipped bytes before the first live result", each(near, "kB"), size, PEER, "kB", 0.783
        ),
    ]
