// The preview adds this to every page. It reloads after a build, and lists the site's mistakes.
//
// Browsers allow six connections to a server, so one tab, chosen by a lock, waits for news and
// passes it on. News comes as a module, since a page's security policy may forbid `fetch`.

interface Status {
  serial: number;
  version: number;
  error: string;
}

const RETRY_MS = 500;
const NAME = "stepthrough-preview";

const version = Number(document.currentScript?.dataset.version);
const tabs = new BroadcastChannel(NAME);
// Reloading half a page would lose the author's place in it. `load` could wait long for an embed.
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
let seen = 0;

const report = document.createElement("pre");
report.id = "preview-error";
report.tabIndex = 0;
report.style.cssText = `all: initial; display: block; max-height: 30vh; overflow: auto;
  color: inherit; font: inherit; white-space: pre-wrap`;
const count = document.createElement("summary");
const panel = document.createElement("details");
panel.append(count, report);
panel.setAttribute("role", "alert");
panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; margin: 0;
  padding: 0.5rem 1rem; border-top: 3px solid #ff6b6b; background: #1b1b1f; color: #f4f4f5;
  font: 14px/1.5 ui-monospace, monospace; direction: ltr`;
panel.open = !sessionStorage[NAME];
panel.ontoggle = () => sessionStorage[NAME] = panel.open ? "" : "folded";

function show(status: Status): void {
  if (status.serial <= seen) return;
  seen = status.serial;
  if (status.version > version) {
    parsed.then(() => location.reload());
  } else if (status.error) {
    report.textContent = status.error;
    count.textContent = status.error.trim().split("\n").at(-1)!;
    document.documentElement.append(panel);
  }
}

/** The server's status, once it is no longer `serial`. Outlasts a restart of the server. */
async function nextStatus(serial: number): Promise<Status> {
  while (true) {
    // A module is fetched once per address, so each address is new.
    const address = `${location.origin}/.preview/status.js?seen=${serial}&once=${Math.random()}`;
    try {
      return (await import(address)).default;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function watchForAllTabs(): Promise<never> {
  // Starting from 0 repeats any news that the last watcher did not live to pass on.
  for (let serial = 0;;) {
    const status = await nextStatus(serial);
    serial = status.serial;
    tabs.postMessage(status);
    show(status);
  }
}

const catchUp = () => nextStatus(0).then(show);

tabs.onmessage = (event: MessageEvent<Status>) => show(event.data);
catchUp();
// A tab that slept, or came back from the history, may have missed the news.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
// Only after loading, which an open request could hold up.
addEventListener("load", () => navigator.locks.request(NAME, watchForAllTabs));
