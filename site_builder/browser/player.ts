/** Brings a page's demos and live cells to life. */

import { connectCells } from "./cells/page.ts";
import { all } from "./dom.ts";
import { Demo } from "./player/demo.ts";
import { connectNavigation } from "./player/navigation.ts";
import { connectStartup } from "./player/startup.ts";

document.documentElement.dataset.player = ""; // For page.ts, which says so if this is missing.
const demos = all(document, "figure.demo").map((figure) => new Demo(figure));
connectCells(demos);
connectStartup();
connectNavigation(demos);
