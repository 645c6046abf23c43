// What the page and the worker say to each other.

/** A part's base64. Parts come in the order of `KINDS` in runtime.py; `last` ends a kind. */
export type PartMessage = { type: "part"; kind: string; data: string; last: boolean };

export type ToWorker =
  | PartMessage
  | { type: "begin"; canFetchLibrary: boolean }
  | { type: "call"; request: string };

export type FromWorker =
  | { type: "ready" }
  | { type: "output"; text: string }
  | { type: "reply"; json: string; buffers: ArrayBuffer[] }
  | { type: "needs-library" }
  | { type: "out-of-memory" }
  | { type: "crashed"; detail: string };
