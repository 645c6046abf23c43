/** Sets up a page's cells: their order, their demos and the code that the reader saved. */

import { all } from "../dom.ts";
import type { Demo } from "../player/demo.ts";
import { Cell } from "./cell.ts";
import { loadSaved } from "./saved.ts";

export function connectCells(demos: Demo[]) {
  const cells: Cell[] = [];
  for (const figure of all(document, "figure.cell")) cells.push(new Cell(figure, [...cells]));
  if (!cells.length) return;

  for (const demo of demos) {
    for (const [input, code] of Object.entries(demo.built.cells)) {
      cells[code.length - 1].tie(demo, input);
    }
  }

  const untouched = new Set(cells);
  for (const saved of loadSaved()) {
    const namesake = cells.find((cell) => cell.figure.id === saved.cell);
    // The author may have added or removed cells above, so the code counts for more than the id.
    const match = [namesake, ...cells]
      .find((cell) => cell && untouched.has(cell) && cell.original === saved.original);
    if (match) {
      untouched.delete(match);
      match.restore(saved);
    } else (namesake ?? cells.at(-1)!).offer(saved);
  }
}
