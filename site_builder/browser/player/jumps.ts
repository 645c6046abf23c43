/** Moving through a trace by its calls and its lines, and keeping its changes in view. */

import { all, reveal } from "../dom.ts";
import type { Timeline } from "./timeline.ts";

/** The next step that is at least `levels` calls further out; the last if there is none. */
export function stepOut(timeline: Timeline, levels: number): number {
  const { step, script: { steps } } = timeline;
  if (step === steps) return levels ? step : 1;
  const depths = timeline.numbersIn("data-depth");
  const found = depths.findIndex((depth, at) => at > step && depth <= depths[step] - levels);
  return found < 0 ? steps : found;
}

/** The next step on a line, going round from the end; -1 if there is none. */
export function nextRun(timeline: Timeline, line: number): number {
  const lines = timeline.numbersIn("data-line"), later = lines.indexOf(line, timeline.step + 1);
  return later < 0 ? lines.indexOf(line) : later;
}

/** Chromium gives boxes to what a closed `details` holds. */
function isShown(mark: Element): boolean {
  return mark.getClientRects().length > 0 && !mark.closest("details:not([open])");
}

export function revealChanges(scene: HTMLElement) {
  const area = scene.querySelector(".trace .pictures");
  if (!area) return;
  // What has changed comes last, so that it wins.
  const looks = area.querySelector("details[open]")
    ? ["details .t-violet"]
    : [".words.t-red", ".t-blue", ".t-current"];
  const panels = all(area, ":scope > .panel:not([hidden])"), { top } = area.getBoundingClientRect();
  if (panels.every((panel) => panel.getBoundingClientRect().bottom < top + 60)) area.scrollTop = 0;
  for (const look of looks) {
    const mark = all<Element>(area, look).find(isShown);
    if (!mark) continue;
    reveal(mark, mark.closest(".body")!);
    reveal(mark, area);
  }
}
