"""A bare page with the real runtime, and a kernel that only executes the Python it is sent."""

import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bundling.deno import bundle_scripts
from site_builder.python.parts import Listing, Part, archive_part
from site_builder.python.runtime import Runtime
from site_builder.site.assets import with_text
from tests.projects import ROOT

KERNEL = b"""
import json, os

def perform(action):
    names = {"emit": lambda text: os.write(1, text.encode()), "result": None, "buffers": []}
    try:
        exec(json.loads(action)["code"], names)
    except Exception as error:
        names["result"] = f"{type(error).__name__}: {error}"
    answer = json.dumps({"result": names["result"], "failures": []}, ensure_ascii=False)
    return [answer.encode(), *map(bytes, names["buffers"])]
"""

ENTRY = """
import * as python from "{runtime}/python.ts";
import {{ openSandbox }} from "{runtime}/sandbox.ts";
const call = (code, options) => python.call([{{ kind: "draw", code }}], options);
const run = async (code, options) => (await call(code, options)).reply.result;
Object.assign(globalThis, {{ python, openSandbox, call, run }});
"""

# Arbitrary JavaScript in the worker. It tries each way out, and posts those that did not fail.
ESCAPES = """
onmessage = async ({ data: url }) => {
  const opened = (source) => new Promise((resolve, reject) => {
    source.onopen = source.onload = source.onsuccess = source.onmessage = resolve;
    source.onerror = reject;
  });
  const nested = `fetch("${url}nested", { mode: "no-cors" }).then(() => postMessage(1), close)`;
  const ways = {
    fetch: () => fetch(url + "fetch", { mode: "no-cors" }),
    xhr() {
      const request = new XMLHttpRequest();
      request.open("GET", url + "xhr");
      request.send();
      return opened(request);
    },
    socket: () => opened(new WebSocket(url.replace("http", "ws") + "socket")),
    events: () => opened(new EventSource(url + "events")),
    import: () => import(url + "import"),
    font: () => new FontFace("font", `url(${url}font)`).load(),
    nested: () => opened(new Worker("data:text/javascript," + encodeURIComponent(nested))),
    database: () => opened(indexedDB.open("probe")),
    // WebKit gives even this worker a cache; what counts is that it is not the page's.
    cache: async () => await caches.has("page") || Promise.reject(),
    prefetch: async () => (await caches.open("worker")).add(url + "prefetch"),
    files: () => navigator.storage.getDirectory(),
    channel: () => opened(new BroadcastChannel("probe")),
  };
  const worked = [];
  const tries = Object.entries(ways).map(async ([name, way]) => (await way(), worked.push(name)));
  await Promise.race([Promise.allSettled(tries), new Promise((end) => setTimeout(end, 1000))]);
  postMessage(worked);
};
"""

# Runs ESCAPES in the sandbox, or as a control in a plain worker of the page's own origin.
TRY_ESCAPES = """
async ([source, url, sandboxed]) => {
  const worker = sandboxed
    ? await (await openSandbox())(btoa(`${source}; postMessage("alive")`))
    : new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  await globalThis.caches?.open("page").catch(() => {}); // not every browser allows it from disk
  const channel = new BroadcastChannel("probe");
  const calling = setInterval(() => channel.postMessage(1), 50);
  worker.postMessage(url);
  const { data } = await new Promise((resolve) => worker.onmessage = resolve);
  clearInterval(calling);
  worker.terminate();
  return [...data];
}
"""


@cache
def script() -> bytes:
    folder = ROOT / "site_builder/browser/runtime"
    with tempfile.TemporaryDirectory() as scratch:
        entry = Path(scratch) / "entry.js"
        entry.write_text(ENTRY.format(runtime=folder.as_uri()), encoding="utf-8")
        return with_text(bundle_scripts([entry])["entry.js"])


def bare_parts(cache: Path) -> list[Part]:
    toolkit = archive_part("toolkit", {"stepthrough/kernel/main.py": KERNEL})
    return [part for part in Runtime(cache).startup_parts if part.kind != "toolkit"] + [toolkit]


def write_page(path: Path, parts: Iterable[Part], *, inline: bool = False, more: str = "") -> None:
    parts = list(parts)
    later = [part for part in parts if part.kind == "library"]
    listing = Listing([part for part in parts if part not in later], later, [])
    markup = listing.inline_markup() if inline else listing.page_markup(str)
    for part in [] if inline else parts:
        (path.parent / part.uri).parent.mkdir(parents=True, exist_ok=True)
        (path.parent / part.uri).write_bytes(part.read())
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>'
    path.write_text(f"{head}{markup}<script>{script().decode()}</script>{more}", encoding="utf-8")
