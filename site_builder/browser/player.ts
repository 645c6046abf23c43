/** Brings a page's demos and live cells to life. */

import { connectCells } from "./cells/page.ts";
import { all } from "./dom.ts";
import { Demo } from "./player/demo.ts";
import { readLink } from "./player/links.ts";
import { connectStartup } from "./player/startup.ts";

const demos = all(document, "figure.demo").map((figure) => new Demo(figure));
connectCells(demos);
connectStartup();

function follow(fragment: string, block: ScrollLogicalPosition) {
  const link = readLink(fragment);
  const demo = demos.find(({ figure }) => figure.id === link?.id);
  if (!link || !demo) return;
  demo.open(link);
  demo.figure.scrollIntoView({ block });
}

follow(location.hash, "start");
addEventListener("hashchange", () => follow(location.hash, "start"));
for (const phrase of all<HTMLAnchorElement>(document, "a[data-sets]")) {
  phrase.addEventListener("click", (event) => {
    event.preventDefault();
    follow(phrase.hash + phrase.dataset.sets, "nearest");
  });
}
