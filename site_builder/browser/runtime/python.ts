// The page's one Python: its state, and the queue of calls. Import it from one bundle only.

import { say } from "../catalogue.ts";
import type { Output, PageAction } from "../../bundled/protocol.ts";
import { type Answer, Interpreter, type Listener } from "./interpreter.ts";
import { Downloads, type Part, type Programme, readProgramme } from "./parts.ts";
import { openSandbox, type Spawn } from "./sandbox.ts";

export type State = {
  phase: "idle" | "loading" | "ready" | "failed";
  /** From 0 to 1. */
  progress: number;
  message: string;
};

export type CallOptions = {
  signal?: AbortSignal;
  onOutput?: (event: Output) => void;
  /** The call starts again from the top, so its output so far is void. */
  onRerun?: () => void;
  /** The longest that each action may run; waiting does not count. */
  seconds?: number;
};

export class Stopped extends Error {
  override name = "Stopped";
  override message = say("stopped");
}

type Call = CallOptions & {
  request: PageAction[];
  /** A part that it must wait for. */
  needs?: Part;
  resolve(answer: Answer): void;
  reject(error: Error): void;
};

const DOWNLOAD_SHARE = 0.9;

const watchers: ((state: State) => void)[] = [];
const queue: Call[] = []; // only the first can be running
export const downloads = new Downloads(update);
let state: State = { phase: "idle", progress: 0, message: "" };
let started = false;
let programme: Programme = { first: [], later: [] };
let spawn: Spawn | undefined;
let interpreter: Interpreter | undefined;
let ready = false;
let bootProblem = "";

/** Begin loading Python, unless that has begun. */
export function start(): void {
  if (started) return;
  started = true;
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", load);
  else load();
}

/** Try again after a failure. */
export function retry(): void {
  if (state.phase !== "failed") return;
  bootProblem = "";
  downloads.retry();
  if (!spawn) load();
}

/** Hear the state now and whenever it changes. */
export function watch(listener: (state: State) => void): void {
  watchers.push(listener);
  listener(state);
}

/** Have the kernel answer a request, after all earlier ones. */
export function call(request: PageAction[], options: CallOptions = {}): Promise<Answer> {
  const { signal } = options;
  if (signal?.aborted) return Promise.reject(new Stopped());
  let onAbort: () => void;
  return new Promise<Answer>((resolve, reject) => {
    const entry = { ...options, request, resolve, reject };
    onAbort = () => stop(entry);
    signal?.addEventListener("abort", onAbort);
    queue.push(entry);
    start();
    update();
  }).finally(() => signal?.removeEventListener("abort", onAbort));
}

function load(): void {
  if (typeof WebAssembly === "undefined") {
    bootProblem = say("python.no_wasm");
    return update();
  }
  programme = readProgramme();
  if (!programme.first.length) {
    bootProblem = say("python.absent");
    return update();
  }
  wantParts();
  openSandbox().then((opened) => {
    spawn = opened;
    update();
  }, () => {
    bootProblem = say("python.framed");
    update();
  });
}

function wantParts(): void {
  downloads.want(programme.first.concat(queue[0]?.needs ?? []));
}

function stop(entry: Call): void {
  const place = queue.indexOf(entry);
  if (place < 0) return;
  queue.splice(place, 1);
  entry.reject(new Stopped());
  if (place === 0 && interpreter?.state === "running") discardInterpreter();
  // Other calls should not wait for a download that only this one needed.
  if (entry.needs) wantParts();
  update();
}

function discardInterpreter(): void {
  interpreter?.terminate();
  interpreter = undefined;
  ready = false;
}

const listener: Listener = {
  ready() {
    ready = true;
    update();
  },
  output(event) {
    queue[0].onOutput?.(event);
  },
  answer(answer) {
    queue.shift()!.resolve(answer);
    update();
  },
  needs(part) {
    queue[0].needs = part;
    queue[0].onRerun?.();
    wantParts();
  },
  ended(message) {
    if (ready) queue.shift()?.reject(new Error(message));
    else bootProblem = message;
    discardInterpreter();
    update();
  },
};

/** Take whichever step has become possible, then tell the watchers. */
function update(): void {
  const [program] = programme.first;
  if (!interpreter && !bootProblem && spawn && program?.data) {
    interpreter = new Interpreter(spawn(program.data), listener);
  }
  interpreter?.feed(programme);
  if (interpreter?.state === "idle" && queue.length && !isWaiting()) {
    const [{ needs, request, seconds }] = queue;
    if (needs) interpreter.pass(needs);
    interpreter.run(request, seconds);
  }
  publish(currentState());
}

function isWaiting(): boolean {
  return queue[0]?.needs !== undefined && !queue[0].needs.data;
}

function currentState(): State {
  if (ready && !isWaiting()) return { phase: "ready", progress: 1, message: "" };
  const progress = programme.first.length ? downloads.progress * DOWNLOAD_SHARE : 0;
  const problem = bootProblem || downloads.problem;
  if (problem) return { phase: "failed", progress, message: problem };
  const message = say(progress < DOWNLOAD_SHARE ? "python.loading" : "python.starting");
  return { phase: "loading", progress, message };
}

function publish(next: State): void {
  if (JSON.stringify(next) === JSON.stringify(state)) return;
  state = next;
  document.documentElement.dataset.python = state.phase;
  for (const watcher of watchers) watcher(state);
}
