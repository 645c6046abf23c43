/** A reader's edited code, kept in this browser. docs/live-code.md gives the format. */

import { checksum } from "../player/links.ts";

export interface Saved {
  version: 1;
  cell: string;
  /** The author's code that the reader started from. */
  original: string;
  code: string;
}

// GitHub Pages serves one page with and without its ending.
const PAGE = `stepthrough:code:${location.pathname.replace(/(?<=\/)index\.html$|\.html$/, "")}#`;

const keyOf = ({ cell, original }: Saved) => `${PAGE}${cell}:${checksum(original)}`;

export function loadSaved(): Saved[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PAGE)).sort()
      .map((key) => JSON.parse(localStorage[key]));
  } catch {
    return [];
  }
}

/** Unchanged code is forgotten. Returns false where the browser refuses to store anything. */
export function save(saved: Saved): boolean {
  try {
    if (saved.code === saved.original) localStorage.removeItem(keyOf(saved));
    else localStorage.setItem(keyOf(saved), JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

export function forget(saved: Saved) {
  save({ ...saved, code: saved.original });
}
