/** What the page asks of the kernel. The build asks the same things, in the same words. */

import type {
  Answer,
  CellCode,
  Drawing,
  Failure,
  PageAction,
  Pointing,
  Ran,
  Setup,
  Typing,
} from "../../bundled/protocol.ts";
import { say } from "../catalogue.ts";
import { readProgramme } from "../runtime/parts.ts";
import { call, type CallOptions } from "../runtime/python.ts";

export type { CellCode, Failure, Setup };
export type Inputs = Setup["inputs"];
export type Edit = Typing | Pointing;

type Reply<T> =
  | { result: T; buffers: ArrayBuffer[]; failure?: undefined }
  | { failure: Failure };

/** Run the last of `cells`, after the others. */
export function runCell(cells: CellCode[], options: CallOptions): Promise<Reply<Ran>> {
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
  // In an export, the list of parts comes at the very end.
  if (document.readyState === "loading") {
    await new Promise((go) => addEventListener("DOMContentLoaded", go));
  }
  const { opening, seconds } = readProgramme();
  const { reply, buffers } = await call([opening!, ...actions], { ...options, seconds });
  const { result, failures: [failure] } = reply as Answer;
  if (!failure) return { result: result as T, buffers };
  if (failure.message.startsWith("FileNotFoundError")) {
    for (const part of ["message", "report"] as const) {
      failure[part] = say("failure.unshipped", { message: failure[part]! });
    }
  }
  return { failure };
}
