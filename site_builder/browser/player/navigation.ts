/** How the address, phrases in the prose, and Back and Reload reach the demos. */

import { all } from "../dom.ts";
import type { Demo } from "./demo.ts";
import { readLink } from "./links.ts";

const KEY = `stepthrough:inputs:${location.pathname}`;

export function connectNavigation(demos: Demo[]) {
  const follow = (fragment: string) => {
    const link = readLink(fragment);
    const demo = demos.find(({ figure }) => figure.id === link?.id);
    if (link) demo?.open(link);
    return demo?.figure;
  };
  if (!resume(demos)) follow(location.hash)?.scrollIntoView();
  addEventListener("hashchange", () => follow(location.hash)?.scrollIntoView());

  for (const phrase of all<HTMLAnchorElement>(document, "a[data-sets]")) {
    phrase.addEventListener("click", (event) => {
      event.preventDefault();
      const figure = follow(phrase.hash + phrase.dataset.sets)!;
      const { top, bottom } = figure.getBoundingClientRect();
      // After a long jump, Back should return to the sentence.
      if (bottom < 0 || top > innerHeight) history.pushState(null, "");
      figure.scrollIntoView({ block: "nearest" });
    });
  }
}

/** Keeps a reader's inputs when they leave, and says whether it has just put some back. */
function resume(demos: Demo[]): boolean {
  const [{ type }] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  let kept: Record<string, Record<string, string>> = {};
  try {
    const storage = sessionStorage;
    if (type !== "navigate") kept = JSON.parse(storage.getItem(KEY) ?? "{}");
    addEventListener("pagehide", () => {
      const inputs = demos.map((demo) => [demo.figure.id, demo.changedInputs()]);
      storage.setItem(KEY, JSON.stringify(Object.fromEntries(inputs)));
    });
  } catch { /* With storage off, demos reopen on their defaults. */ }
  const edited = demos.filter(({ figure }) => Object.keys(kept[figure.id] ?? {}).length);
  for (const demo of edited) {
    demo.open({ id: demo.figure.id, texts: kept[demo.figure.id], damaged: false });
  }
  return edited.length > 0;
}
