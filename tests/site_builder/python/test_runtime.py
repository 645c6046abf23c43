"""The runtime in Chromium, under a kernel that only executes what it is sent."""

import array
import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bundling import npm_folder, steps
from site_builder.archive import unzip
from site_builder.python import bundled, toolkit
from site_builder.python.parts import (
    BUNDLED,
    Listing,
    Part,
    archive_part,
    plain_part,
)
from site_builder.python.runtime import Runtime
from tests.pages_server import pages_server
from tests.site_builder.python.runtime_page import ESCAPES, TRY_ESCAPES, bare_parts, write_page

SPIN = "emit('spinning')\nwhile True: pass"
OUTCOME = (
    "(code, options) => run(code, options).catch((error) => `${error.name}: ${error.message}`)"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime") / "mon café"
    content = {"a/données.txt": "é".encode(), "statistics.py": b"mean = 'hides the real one'"}
    package = {
        "pkg/__init__.py": b"",
        "pkg/data": b"7",
        "pkg-1.2.dist-info/METADATA": b"Version: 1.2",
    }
    parts = [
        bundled.library().rest,
        archive_part("content", content),
        archive_part("package", package),
        *bare_parts(folder),
    ]
    write_page(folder / "index.html", parts)
    return folder


@pytest.fixture
def server(folder):
    with pages_server(folder) as running:
        yield running


@pytest.fixture
def visit(browser):
    with ExitStack() as pages:

        def visit(url, script="", clock=False):
            page = pages.enter_context(browser.new_page())
            page.add_init_script(script)
            if clock:
                page.clock.install()
            page.goto(url)
            page.evaluate("python.watch((state) => globalThis.state = state)")
            return page

        yield visit


@pytest.fixture(scope="module")
def page(browser, folder):
    """One page from disk for many tests, which also shows that it outlives all they do."""
    with browser.new_page(offline=True) as page:
        page.goto((folder / "index.html").as_uri())
        yield page


def run(page, code, **options):
    return page.evaluate(f"(given) => ({OUTCOME})(...given)", [code, options])


def reaches(page, phase):
    expect(page.locator("html")).to_have_attribute("data-python", phase)
    return page.evaluate("state")


def test_text_output_and_buffers_arrive_intact(page):
    code = """
from array import array
emit("one"); emit("two 探")
result, buffers = {"text": "é😀</script>"}, [array("i", [1, -2]), b"", b"ab"]
"""
    script = """async (code) => {
      const output = [];
      const onOutput = ({ markup }) => output.push(markup);
      const { reply, buffers } = await call(code, { onOutput });
      return [output, reply.result, buffers.map((buffer) => [...new Uint8Array(buffer)])];
    }"""
    assert page.evaluate(script, code) == [
        ["one", "two 探"],
        {"text": "é😀</script>"},
        [list(bytes(array.array("i", [1, -2]))), [], list(b"ab")],
    ]


def test_content_and_packages_are_real_files(page):
    code = """
import pkg
result = [open("/content/a/données.txt").read(), open(pkg.__path__[0] + "/data").read()]
"""
    assert run(page, code) == ["é", "7"]


def test_a_thousand_calls_keep_their_order_and_leave_no_trace(page):
    trace = "import os, sys; result = sys.getallocatedblocks(), id(object()), os.listdir('/tmp')"
    script = """() => Promise.all(Array.from({ length: 1000 }, (_, i) =>
      run(`open("/tmp/${i}", "w"); __import__("sys").kept = [0] * ${i}; result = ${i}`)))
    """
    before = run(page, trace)
    assert page.evaluate(script) == list(range(1000))
    assert run(page, trace) == before


def test_stopping_spares_the_other_calls(page):
    script = f"""(spin) => {{
      const outcome = {OUTCOME}, running = new AbortController(), waiting = new AbortController();
      const onOutput = () => (waiting.abort(), running.abort());
      return Promise.all([
        outcome(spin, {{ signal: running.signal, onOutput }}),
        outcome(spin, {{ signal: waiting.signal }}),
        outcome("result = 3"),
      ]);
    }}"""
    assert page.evaluate(script, SPIN) == ["Stopped: Stopped.", "Stopped: Stopped.", 3]


@pytest.mark.parametrize(
    ("code", "seconds", "message"),
    [
        ("sum(range(10**12))", 0.2, "Python was stopped after 0.2 seconds."),
        ("bytearray(1_500_000_000)", 60, "Python ran out of memory, and was restarted."),
        ("import os; os.abort()", 60, "Python crashed, and was restarted."),
        ("while True: emit('x' * 10**6)", 60, "Python printed too much, and was stopped."),
    ],
)
def test_a_runaway_call_ends_plainly_and_the_next_works(page, code, seconds, message):
    assert run(page, code, seconds=seconds) == f"Error: {message}"
    assert run(page, "result = 1") == 1


@pytest.mark.parametrize(
    "forged",
    [
        None,
        {"type": "ready"},
        {"type": "needs", "part": "x"},
        {"type": "reply", "json": "1", "buffers": [{"byteLength": 1}]},
    ],
)
def test_a_forged_message_only_ends_the_worker(visit, tmp_path, forged):
    answers = f'{{ begin: {{ type: "ready" }}, call: {json.dumps(forged)} }}'
    source = f"onmessage = e => e.data.type == 'start' || postMessage(({answers})[e.data.type])"
    source += "; postMessage({ type: 'alive' })"
    write_page(tmp_path / "index.html", [plain_part("worker", source.encode())])
    page = visit((tmp_path / "index.html").as_uri())
    assert run(page, "") == "Error: Python crashed, and was restarted."


def test_the_library_is_fetched_on_first_use_even_inside_a_bare_except(visit, server):
    page = visit(server.url)
    common = "import dataclasses, heapq, pathlib, random, traceback; result = 1"
    assert run(page, common) == 1
    assert not any("library" in request.path for request in server.requests)
    code = """
import sys
sys.path.append("/content")
sys.runs = getattr(sys, "runs", 0) + 1
try:
    result = __import__("statistics").mean([1, 3]), sys.runs
except:
    result = "swallowed"
"""
    script = """async (code) => {
      let reruns = 0;
      return [await run(code, { onRerun: () => reruns++ }), reruns];
    }"""
    assert page.evaluate(script, code) == [[2, 1], 1]


def test_every_module_that_stock_pyodide_imports_is_importable(page):
    stock = unzip((npm_folder("pyodide") / "python_stdlib.zip").read_bytes())
    names = {bundled.module_name(f"{path}c") for path in stock if path.endswith(".py")}
    names = {name for name in names if "pyodide" not in name}
    names = {name for name in names if name != "antigravity" and not name.endswith("__main__")}
    code = f"""
import contextlib, importlib, io
result = {{}}
for name in {sorted(names)}:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            importlib.import_module(name)
    except Exception as error:
        result[name] = error.name if type(error) is ModuleNotFoundError else None
"""
    failed = run(page, code)
    assert not names & set(failed.values())
    # As in stock Pyodide, these need Windows, processes or subinterpreters.
    unsupported = ("windows", "mbcs", "oem", "multiprocessing.", "interpreter")
    assert [name for name in failed if not any(word in name for word in unsupported)] == []
    assert {"asyncio", "sqlite3", "sys", "math"} <= bundled.library().top_level_modules
    assert not {"tkinter", "curses", "_prepare"} & bundled.library().top_level_modules
    version = "from importlib.metadata import version; result = version('pkg')"
    assert run(page, version) == "1.2"


def test_a_missing_library_holds_up_only_the_call_that_needs_it(visit, server):
    server.missing.add("library")
    page = visit(server.url)
    page.evaluate(f"""() => {{
      globalThis.needy = new AbortController();
      ({OUTCOME})("import decimal", {{ signal: needy.signal }});
    }}""")
    reaches(page, "failed")
    page.evaluate("needy.abort()")
    assert run(page, "result = 2") == 2


def test_one_file_holds_the_modules_that_it_imports(visit, tmp_path):
    subset = bundled.library_subset(["statistics", "datetime", "sqlite3", "numpy"])
    write_page(tmp_path / "one.html", [*bare_parts(tmp_path), subset], inline=True)
    assert [path.name for path in tmp_path.glob("*.*")] == ["one.html"]
    page = visit((tmp_path / "one.html").as_uri())
    code = """
import datetime, sqlite3, statistics
result = [
    str(datetime.datetime.strptime("3 May 2020", "%d %b %Y").date()),
    next(sqlite3.connect(":memory:").iterdump()),
    statistics.variance([1, 3]),
    list("€".encode("cp1252")),
]
"""
    assert run(page, code) == ["2020-05-03", "BEGIN TRANSACTION;", 2, [128]]
    refusal = run(page, "import mailbox")
    assert refusal.startswith("ModuleNotFoundError: No module named 'mailbox': this one-file copy")


def test_one_file_stays_under_8_mb_with_an_editor_and_large_modules(tmp_path):
    large = ["asyncio", "decimal", "doctest", "email", "sqlite3", "statistics", "unittest", "xml"]
    parts = [*Runtime(tmp_path).startup_parts, bundled.library_subset(large)]
    editor = (BUNDLED / "editor.js").stat().st_size
    assert len(Listing(parts, [], []).inline_markup()) + editor < 8_000_000


def test_a_missing_part_fails_plainly_and_calls_wait_for_the_retry(visit, server):
    server.missing.add("stdlib")
    page = visit(server.url)
    page.evaluate("void (globalThis.answer = run('result = 4'))")
    assert "site may have been updated" in reaches(page, "failed")["message"]
    server.missing.clear()
    assert page.evaluate("python.retry(), answer") == 4


def test_a_stall_fails_late_and_recovers_by_itself(visit, server):
    server.hold("assets")
    page = visit(server.url, clock=True)
    page.evaluate("python.start()")
    page.clock.fast_forward(10_000)
    assert page.evaluate("state.phase") == "loading"
    page.clock.fast_forward(60_000)
    assert "stalled" in reaches(page, "failed")["message"]
    server.release()
    assert reaches(page, "ready")["progress"] == 1


def test_without_webassembly_nothing_is_downloaded(visit, server):
    page = visit(server.url, script="delete globalThis.WebAssembly")
    page.evaluate("python.start()")
    assert "WebAssembly" in reaches(page, "failed")["message"]
    assert [request.path for request in server.requests] == ["/repo/"]


def test_webassembly_that_cannot_be_compiled_fails_instead_of_hanging(visit, tmp_path):
    parts = bare_parts(tmp_path)
    script = next(part for part in parts if part.kind == "emscripten")
    not_wasm = Part("wasm", script.id, script.size, script.read())
    write_page(tmp_path / "index.html", [not_wasm, *(p for p in parts if p.kind != "wasm")])
    page = visit((tmp_path / "index.html").as_uri())
    page.evaluate("python.start()")
    assert "could not start" in reaches(page, "failed")["message"]


@pytest.mark.parametrize("from_disk", [True, False])
def test_javascript_in_the_worker_reaches_no_network_or_storage(visit, server, folder, from_disk):
    page = visit((folder / "index.html").as_uri() if from_disk else server.url)
    assert page.evaluate(TRY_ESCAPES, [ESCAPES, f"{server.url}guarded/", True]) == []
    assert "fetch" in page.evaluate(TRY_ESCAPES, [ESCAPES, f"{server.url}control/", False])
    paths = [request.path for request in server.requests]
    assert "/repo/control/fetch" in paths
    assert not [path for path in paths if "guarded" in path]


def test_an_edited_engine_is_shipped_and_the_runtime_keeps_its_uris(visit, tmp_path, monkeypatch):
    before = Runtime(tmp_path).startup_parts
    edited = b"""def perform(_):\n import fractions\n return [b'{"result": "edited"}']"""
    sources = toolkit.read_sources(toolkit.installed_folders())
    sources["stepthrough/kernel/main.py"] = edited
    monkeypatch.setattr(toolkit, "read_sources", lambda _: sources)
    parts = Runtime(tmp_path / "cache").startup_parts
    assert [new.kind for new, old in zip(parts, before, strict=True) if new != old] == ["toolkit"]
    write_page(tmp_path / "index.html", [*parts, bundled.library().rest])
    assert run(visit((tmp_path / "index.html").as_uri()), "") == "edited"


def test_a_url_cannot_end_the_markup():
    markup = Listing([bundled.library().rest], [], []).page_markup(lambda uri: f"</script>/{uri}")
    assert markup.count("</script>") == 1


def test_notices_name_everything_that_is_shipped():
    notices = (BUNDLED / "notices.txt").read_text(encoding="utf-8")
    for name in ("Pyodide", "CPython", "libffi", "minisearch@", "@lezer/python@", "zstddec@"):
        assert f"=\n{name}" in notices
    assert "axe-core" not in notices


def test_a_bundling_step_is_redone_only_when_stale(tmp_path, monkeypatch):
    for name in ("ROOT", "BUNDLED", "CACHE"):
        monkeypatch.setattr(steps, name, tmp_path)
    source, output = tmp_path / "in.ts", tmp_path / "out.js"

    def refresh(text):
        source.write_bytes(text)
        return steps._refresh("step", [source], lambda: {"out.js": source.read_bytes()})

    assert [refresh(b"a"), refresh(b"a"), refresh(b"b")] == [True, False, True]
    output.unlink()
    assert refresh(b"b")
    assert output.read_bytes() == b"b"
