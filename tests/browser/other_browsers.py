"""Live Python and the worker's guard in Firefox and WebKitGTK, with default security settings.

    python -m tests.browser.other_browsers

Needs Debian's firefox-esr, webkit2gtk-driver and xvfb. Playwright cannot drive these builds, so
each page checks itself and reports to a loopback server.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from site_builder.python import bundled
from tests.pages_server import pages_server
from tests.projects import ROOT, Project
from tests.site_builder.python.runtime_page import ESCAPES, TRY_ESCAPES, bare_parts, write_page

SECONDS = 90

RUNTIME_CHECKS = f"""
const seen = {{ sum: await run("result = sum(range(101))") }};
seen.library = await run("import fractions; result = str(fractions.Fraction(6, 8))");
seen.stopped = await run("while True: pass", {{ seconds: 0.3 }}).catch(String);
seen.after = await run("result = 1");
const attempt = (name, sandboxed) => ({TRY_ESCAPES})([{json.dumps(ESCAPES)}, to + name, sandboxed]);
seen.escapes = await attempt("guarded/", true);
seen.control = (await attempt("control/", false)).includes("fetch");
return seen;
"""
RUNTIME_EXPECTED = {
    "sum": 5050,
    "library": "3/4",
    "stopped": "Error: Python was stopped after 0.3 seconds.",
    "after": 1,
    "escapes": [],
    "control": True,
}

ARTICLE_CHECKS = """
await new Promise((resolve) => addEventListener("load", resolve));
const figure = document.getElementById("terrain-demo");
const until = async (isSo) => {
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (!isSo());
};
const choose = async (value) => {
  figure.querySelector(`input[value=${value}]`).click();
  await until(() => figure.ariaBusy === "false");
  return figure.dataset.steps;
};
const prepared = await choose("none");
await until(() => document.documentElement.dataset.python === "ready");
const live = await choose("inflated");
await document.fonts.ready;
return { prepared, live, fonts: [...document.fonts].map((font) => font.status) };
"""
ARTICLE_EXPECTED = {"prepared": "79", "live": "21", "fonts": ["unloaded", "loaded"]}


def browser_commands(profile):
    firefox = shutil.which("firefox-esr")
    webkit = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (firefox and webkit and shutil.which("xvfb-run")):
        sys.exit("Install firefox-esr, webkit2gtk-driver and xvfb first.")
    return {
        "Firefox": [firefox, "--headless", "--no-remote", "--profile", profile],
        "WebKitGTK": ["xvfb-run", "--auto-servernum", webkit],
    }


@contextmanager
def showing(command, url, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = {**os.environ, "HOME": home}
    with subprocess.Popen([*command, url], env=environment, start_new_session=True, **quiet) as run:
        try:
            yield
        finally:
            os.killpg(run.pid, signal.SIGTERM)


def reporting(checks, server):
    """A script that runs `checks`, and sends what they return as the path of an image."""
    return f"""<script>{{
      const to = {json.dumps(server.url)};
      (async () => {{ {checks} }})().catch(String).then((seen) => {{
        new Image().src = to + "report/" + encodeURIComponent(JSON.stringify(seen));
      }});
    }}</script>"""


def report_from(browser, url, server):
    server.requests.clear()
    deadline = time.monotonic() + SECONDS
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        showing(browser_commands(home)[browser], url, home),
    ):
        while time.monotonic() < deadline:
            paths = [request.path for request in server.requests]
            if leaks := [path for path in paths if "/guarded/" in path]:
                return f"the worker reached {leaks}"
            if reports := [path for path in paths if "/report/" in path]:
                return json.loads(reports[0].partition("/report/")[2])
            time.sleep(0.1)
    return f"no report in {SECONDS} seconds"


def main():
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        site = Project.copy_of(ROOT, Path(scratch) / "mon café").build().out
        with pages_server(site) as server:
            parts = [*bare_parts(Path(scratch)), bundled.library().rest]
            write_page(site / "runtime.html", parts, more=reporting(RUNTIME_CHECKS, server))
            with (site / "a-star.html").open("a", encoding="utf-8") as article:
                article.write(reporting(ARTICLE_CHECKS, server))
            visits = {
                "article from disk": ((site / "a-star.html").as_uri(), ARTICLE_EXPECTED),
                "runtime from disk": ((site / "runtime.html").as_uri(), RUNTIME_EXPECTED),
                "runtime over HTTP": (f"{server.url}runtime.html", RUNTIME_EXPECTED),
            }
            for browser in browser_commands(scratch):
                for name, (url, expected) in visits.items():
                    seen = report_from(browser, url, server)
                    failures += seen != expected
                    print(f"{'ok' if seen == expected else 'FAILED':6} {browser}, {name}: {seen}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
