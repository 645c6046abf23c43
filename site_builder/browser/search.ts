/** Site search, fetched on first use. The text comes as scripts, which also load from disk. */

import { say } from "./catalogue.ts";
import MiniSearch from "minisearch";
import { create, one } from "./dom.ts";
import { loadScript } from "./runtime/scripts.ts";

type Section = [url: string, title: string, heading: string, text: string];

declare global {
  var searchFiles: string[];
  var searchSections: Section[];
}

const MAX_RESULTS = 12;
// A word keeps a closing star, plus or sharp: A* is not A. Scripts without spaces go by letter.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+(?:[*+#]+(?![\p{L}\p{N}]))?/gu;
const FIELDS = ["url", "title", "heading", "text"];

const dialog = one<HTMLDialogElement>(document, "dialog.search");
const box = one<HTMLInputElement>(dialog, "input");
const summary = one(dialog, "[aria-live]");
const root = dialog.dataset.root!;
const fold = (word: string) => word.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const index = new MiniSearch<number>({
  fields: FIELDS.slice(1),
  extractField: (id, field) => field === "id" ? id : searchSections[id][FIELDS.indexOf(field)],
  tokenize: (text) => text.match(WORD) ?? [],
  processTerm: fold,
  searchOptions: { prefix: true, combineWith: "AND", boost: { title: 2, heading: 3 } },
});

function excerpt(text: string, terms: string[]): (Node | string)[] {
  const found = [...text.matchAll(WORD)].find(([word]) => terms.includes(fold(word)));
  if (!found) return [text.slice(0, 150)];
  const end = found.index + found[0].length, start = Math.max(0, found.index - 50);
  const before = text.slice(start, found.index);
  return [
    start ? before.replace(/^\S*/, "…") : before,
    create("mark", {}, found[0]),
    text.slice(end, end + 110) + (end + 110 < text.length ? "…" : ""),
  ];
}

function show() {
  const results = index.search(box.value);
  const count = results.length === 1
    ? say("search.results.one")
    : say(results.length ? "search.results.other" : "search.results.none", {
      count: results.length,
    });
  summary.textContent = box.value.trim() && count;
  const items = results.slice(0, MAX_RESULTS).map(({ id, terms }) => {
    const [url, title, heading, text] = searchSections[id];
    const name = create("b", {}, heading && heading !== title ? `${title} › ${heading}` : title);
    const link = create(
      "a",
      { href: root + url },
      name,
      create("span", {}, ...excerpt(text, terms)),
    );
    link.onclick = () => dialog.close();
    return create("li", {}, link);
  });
  one(dialog, "ol").replaceChildren(...items);
}

async function load() {
  summary.textContent = say("search.loading");
  globalThis.searchSections = [];
  // This short list has a fixed name, so that editing one page changes no other. Never cache it.
  await loadScript(`${root}assets/search/files.js?${Date.now()}`);
  await Promise.all(searchFiles.map((file) => loadScript(root + file)));
  await index.addAllAsync([...searchSections.keys()], { chunkSize: 200 });
  box.oninput = show;
  box.onkeydown = ({ key }) => key === "Enter" ? dialog.querySelector("a")?.click() : undefined;
  show();
}

load().catch(() => summary.textContent = say("search.failed"));
