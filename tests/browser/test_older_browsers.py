"""The oldest browsers, simulated by taking from Chromium what they lack."""

import re

from playwright.sync_api import expect

from site_builder.python import bundled
from site_builder.python.parts import plain_part
from tests.browser.reading import Cell, Demo
from tests.projects import cells

# Some of what Chrome 112, Firefox 112 or Safari 16.4 does not have.
REMOVAL = """
for (const [owner, names] of [
  [Uint8Array, "fromBase64 fromHex"], [Uint8Array.prototype, "toBase64 setFromBase64"],
  [Response.prototype, "bytes"], [Blob.prototype, "bytes"], [Map, "groupBy"], [Object, "groupBy"],
  [Promise, "withResolvers try"], [Array, "fromAsync"], [AbortSignal, "any"],
  [URL, "canParse parse"],
  [Array.prototype, "toSorted toReversed toSpliced with"], [RegExp, "escape"],
  [Set.prototype, "union intersection difference isSubsetOf"], [ArrayBuffer.prototype, "transfer"],
  [Iterator.prototype, "map filter find some every toArray forEach reduce take drop flatMap"],
  [WebAssembly, "promising Suspending JSTag"], [globalThis, "Float16Array requestIdleCallback"],
]) for (const name of names.split(" ")) delete owner[name];
"""
NO_TRAMPOLINE = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {construct(Plain, given) {
  if ("trampoline_call" in new Plain(...given).exports) throw new Error("This would crash the tab");
  return new Plain(...given);
}});
"""
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"
ARTICLE = cells("import statistics\nstatistics.mean([1, 3])") + "```demo grid\n```"


def with_worker_prelude(project, script):
    worker = bundled.worker()
    changed = plain_part("worker", script.encode() + worker.payload())
    (project.out / worker.uri).write_bytes(
        changed.script.replace(changed.id.encode(), worker.id.encode())
    )
    return project.url("a.html")


def test_everything_works_without_recent_functions(project, visit):
    page = visit(
        with_worker_prelude(project.write({"a.md": ARTICLE}).build(), REMOVAL), script=REMOVAL
    )
    cell = Cell(page, "cell-1")
    assert cell.run("import decimal\ndecimal.Decimal(1) / 4") == "Decimal('0.25')"
    endless = "class A:\n    def __getattr__(self, name): return self.x\nA().x"
    assert "RecursionError" in cell.run(endless).splitlines()[-1]
    demo = Demo(page, "grid")
    assert demo.click(0, 1).settled().costs()[0][1] == 3
    demo.cell(1, 0).hover(force=True)
    expect(demo.figure.locator("[data-pointed]").first).to_be_attached()
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("a")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(1)


def test_styles_need_neither_nesting_nor_light_dark(project, visit):
    project.write(
        {"a.md": "[a](a.md)", "../theme/style.css": ":root { --accent: light-dark(red, lime) }"}
    )
    for sheet in project.build().out.rglob("*.css"):
        flat = re.sub(r"@(media|container|supports|keyframes)[^{]*\{", "", sheet.read_text("utf-8"))
        assert "light-dark(" not in flat and not re.search(r"\{[^}]*\{", flat)
    page = visit(project.url("a.html"), color_scheme="dark")
    expect(page.locator("article a")).to_have_css("color", "rgb(0, 255, 0)")
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("article a")).to_have_css("color", "rgb(255, 0, 0)")


def test_ios_never_gets_the_trampoline_that_crashes_it(project, visit):
    url = with_worker_prelude(project.write({"a.md": ARTICLE}).build(), NO_TRAMPOLINE)
    assert Cell(visit(url, user_agent=IPAD, has_touch=True), "cell-1").run() == "2"
    expect(visit(url, user_agent=IPAD).locator("html")).to_have_attribute("data-python", "failed")
