// The preview adds this to every page. It reloads after a good build and shows a failed one's error.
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
let seen = 0;

const overlay = document.createElement("pre");
overlay.id = "preview-error";
overlay.setAttribute("role", "alert");
overlay.tabIndex = 0;
overlay.style.cssText = `all: initial; position: fixed; inset: 0; z-index: 2147483647;
  overflow: auto; padding: 2rem; border-top: 6px solid #ff6b6b; background: #1b1b1ff5;
  color: #f4f4f5; font: 15px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

function show(status: Status): void {
  if (status.serial <= seen) return;
  seen = status.serial;
  if (status.version > version) {
    location.reload();
  } else if (status.error) {
    overlay.textContent = status.error;
    document.documentElement.append(overlay);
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
