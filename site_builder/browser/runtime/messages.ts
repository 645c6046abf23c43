// What the page and the worker say to each other.

import type { Output, PageAction } from "../../bundled/protocol.ts";

/** A part's base64. Parts come in the order of `KINDS` in parts.py; `last` ends a kind. */
export type PartMessage = { type: "part"; kind: string; data: string; last: boolean };

export type StartMessage = { type: "start"; isIos: boolean };

export type ToWorker =
  | StartMessage
  | PartMessage
  /** `later` holds the ids of the parts that the page can still fetch. */
  | { type: "begin"; later: string[]; opening?: PageAction }
  | { type: "call"; request: PageAction[] };

export type FromWorker =
  | { type: "alive" }
  | { type: "ready" }
  | { type: "action" }
  | { type: "output"; event: Output }
  | { type: "reply"; json: string; buffers: ArrayBuffer[] }
  | { type: "needs"; part: string }
  | { type: "out-of-memory" }
  | { type: "crashed"; detail: string };
