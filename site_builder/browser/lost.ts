/** The 404 page is shown at any depth, so it finds the site's root by asking for a known file. */

import { all, one } from "./dom.ts";

async function findRoot() {
  const landmark = one(document, "[data-landmark]").dataset.landmark!;
  for (let folder = new URL(".", location.href);; folder = new URL("..", folder)) {
    if ((await fetch(new URL(landmark, folder), { method: "HEAD" })).ok) {
      for (const link of all<HTMLAnchorElement>(document, "a[data-home]")) {
        link.href = new URL("index.html", folder).href;
      }
      return;
    }
    if (folder.pathname === "/") return;
  }
}

if (location.protocol !== "file:") findRoot();
