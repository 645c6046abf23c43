/** What the page asks of the kernel. The build asks the same things, in the same words. */

import type {
  Answer,
  CellCode,
  Drawing,
  Failure,
  Open,
  PageAction,
  Pointing,
  Setup,
  Shown,
  Typing,
} from "../../bundled/protocol.ts";
import { say } from "../catalogue.ts";
import { one } from "../dom.ts";
import { call, type CallOptions } from "../runtime/python.ts";

export type { CellCode, Failure, Setup };
export type Inputs = Setup["inputs"];
export type Edit = Typing | Pointing;

type Reply<T> =
  | { result: T; buffers: ArrayBuffer[]; failure?: undefined }
  | { failure: Failure };

/** Run the last of `cells`, after the others. */
export function runCell(cells: CellCode[], options: CallOptions): Promise<Reply<Shown>> {
  return ask(cells.map(running), options);
}

export function draw(setup: Setup, edits: Edit[], options: CallOptions): Promise<Reply<Drawing>> {
  const { demo, inputs, programs } = setup;
  const cells = Object.values(programs).reduce((a, b) => b.length > a.length ? b : a, []);
  const action: PageAction = { kind: "draw", demo, inputs, programs, edits, form: "drawing" };
  return ask([...cells.map(running), action], options);
}

export function messageOf(error: unknown): Failure {
  return { message: error instanceof Error ? error.message : String(error), frames: [] };
}

function running(cell: CellCode): PageAction {
  return { kind: "cell", cell };
}

async function ask<T>(actions: PageAction[], options: CallOptions): Promise<Reply<T>> {
  const { folder, module, seconds } = one(document, "[data-folder]").dataset;
  const imports = one(document, "#python-parts").dataset.imports!.match(/\S+/g) ?? [];
  const open: Open = { kind: "open", folder: folder!, module: module!, imports };
  const { reply, buffers } = await call([open, ...actions], { ...options, seconds: +seconds! });
  const { result, failures: [failure] } = reply as Answer;
  if (!failure) return { result: result as T, buffers };
  if (failure.message.startsWith("FileNotFoundError")) {
    failure.message = say("failure.unshipped", { message: failure.message });
  }
  return { failure };
}
