/** Site search, fetched on first use. The text comes as scripts, which also load from disk. */

import { say } from "./catalogue.ts";
import { create, one } from "./dom.ts";
import { loadScript, offerRetry } from "./runtime/scripts.ts";
import { type Found, Index, type Section } from "./search/index.ts";

declare global {
  var searchFiles: string[];
  var searchSections: Section[];
}

const FIRST_RESULTS = 12, MORE_RESULTS = 100;
const COMPOSING = 229; // Safari tells of the Enter that confirms a word only by this code.

const dialog = one<HTMLDialogElement>(document, "dialog.search");
const box = one<HTMLInputElement>(dialog, "input");
const summary = one(dialog, "[aria-live]"), list = one(dialog, "ol");
const root = dialog.dataset.root!;

function excerpt({ section: [, , , text], firstWord }: Found): (Node | string)[] {
  const found = firstWord();
  if (!found) return [text.slice(0, 150)];
  const end = found.index + found[0].length, start = Math.max(0, found.index - 50);
  const before = text.slice(start, found.index);
  return [
    start ? before.replace(/^\S*/, "…") : before,
    create("mark", {}, found[0]),
    text.slice(end, end + 110) + (end + 110 < text.length ? "…" : ""),
  ];
}

function linkTo(result: Found): HTMLAnchorElement {
  const [url, title, heading] = result.section;
  const name = create("b", {}, heading && heading !== title ? `${title} › ${heading}` : title);
  const text = create("span", {}, ...excerpt(result));
  return create("a", { href: root + url, onclick: () => dialog.close() }, name, text);
}

/** Returns the first link that it adds. */
function append(results: Found[], count: number): HTMLAnchorElement | undefined {
  const links = results.slice(0, count).map(linkTo);
  list.append(...links.map((link) => create("li", {}, link)));
  if (results.length > count) {
    const onclick = () => {
      more.remove();
      append(results.slice(count), MORE_RESULTS)!.focus();
    };
    const more = create("li", {}, create("button", { onclick }, say("search.more")));
    list.append(more);
  }
  return links[0];
}

function show(index: Index) {
  const results = index.search(box.value);
  const count = results.length === 1
    ? say("search.results.one")
    : say(results.length ? "search.results.other" : "search.results.none", {
      count: results.length,
    });
  summary.textContent = box.value.trim() && count;
  list.replaceChildren();
  append(results, FIRST_RESULTS);
}

async function load() {
  summary.textContent = say("loading");
  globalThis.searchSections = [];
  // This short list has a fixed name, so that editing one page changes no other. Never cache it.
  await loadScript(`${root}assets/search/files.js?${Date.now()}`);
  // All must have ended before a second try, or a late one would add its sections twice.
  const loads = searchFiles.map((file) => loadScript(root + file));
  await Promise.allSettled(loads).then(() => Promise.all(loads));
  const index = await Index.of(searchSections);
  box.oninput = () => show(index);
  box.onkeydown = ({ key, isComposing, keyCode }) => {
    if (key === "Enter" && !isComposing && keyCode !== COMPOSING) list.querySelector("a")?.click();
  };
  show(index);
}

function start() {
  load().catch(() => offerRetry(summary, say("search.failed"), start));
}

start();
