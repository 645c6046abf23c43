/** What the page asks of Python. `pysrc/stepthrough/session.py` answers. */

import { one } from "../dom.ts";
import { call } from "../runtime/python.ts";
import type { Script } from "./timeline.ts";

export type Inputs = Record<string, unknown>;

export type Edit =
  | { kind: "control" | "link"; texts: Record<string, string> }
  | { kind: "click" | "drag"; path: [number, number][]; key: unknown };

export interface Failure {
  message: string;
  /** The input at fault, if Python refused one. */
  input?: string;
  frames: [file: string, line: number, scope: string][];
}

export interface Reply {
  changes: Inputs[];
  markup: string;
  script: Script;
  shown: { text?: string; markup?: string };
  failure?: Failure;
}

export async function ask(request: object, options: Parameters<typeof call>[1]) {
  const { folder, module, seconds } = one(document, "[data-folder]").dataset;
  const answer = await call({ ...request, folder, module }, {
    ...options,
    seconds: Number(seconds),
  });
  return { reply: answer.reply as Reply, buffers: answer.buffers };
}

export function messageOf(error: unknown): Failure {
  return { message: error instanceof Error ? error.message : String(error), frames: [] };
}
