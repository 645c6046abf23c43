// The page's end of one worker. A reader's code may take the worker over, so every message is
// checked, and the first bad one ends it.

import type { FromWorker, ToWorker } from "./messages.ts";
import type { Part } from "./parts.ts";

export type Answer = { reply: unknown; buffers: ArrayBuffer[] };

export type Listener = {
  ready(): void;
  output(text: string): void;
  answer(answer: Answer): void;
  needsLibrary(): void;
  ended(message: string): void;
};

const BOOT_MS = 60_000;
// Python caps its output far lower; this only stops a flood from code that goes around it.
const OUTPUT_LIMIT = 10_000_000;
const MESSAGE_COST = 200;

const NO_START = "Python could not start. It needs a recent browser with WebAssembly turned on.";
const CRASHED = "Python crashed, and was restarted.";
const NO_MEMORY = "Python ran out of memory, and was restarted.";

export class Interpreter {
  state: "loading" | "booting" | "idle" | "running" | "ended" = "loading";
  #partsSent = 0;
  #output = 0;
  #canFetchLibrary = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private worker: Worker, private listener: Listener) {
    worker.onerror = worker.onmessageerror = () => this.#crash();
    worker.onmessage = ({ data }) => {
      if (this.state !== "ended" && !this.#accept(data)) this.#crash();
    };
  }

  /** Pass on, in order, the parts that have arrived; after the last one Python begins. */
  feed(parts: Part[], canFetchLibrary: boolean): void {
    if (this.state !== "loading") return;
    for (; this.#partsSent < parts.length; this.#partsSent++) {
      const { kind, data } = parts[this.#partsSent];
      if (!data) return;
      this.#send({ type: "part", kind, data, last: parts[this.#partsSent + 1]?.kind !== kind });
    }
    this.#canFetchLibrary = canFetchLibrary;
    this.#send({ type: "begin", canFetchLibrary });
    this.state = "booting";
    this.#timer = setTimeout(() => this.#crash(), BOOT_MS);
  }

  run(request: string, seconds?: number): void {
    this.state = "running";
    this.#output = 0;
    this.#send({ type: "call", request });
    if (seconds === undefined) return;
    const message = `Python was stopped after ${seconds} second${seconds === 1 ? "" : "s"}.`;
    this.#timer = setTimeout(() => this.#end(message), Math.min(seconds * 1000, 2 ** 31 - 1));
  }

  terminate(): void {
    this.state = "ended";
    clearTimeout(this.#timer);
    this.worker.terminate();
  }

  #accept(message: FromWorker | null): boolean {
    const running = this.state === "running";
    const booting = this.state === "booting";
    if (message?.type === "ready" && booting) {
      this.#rest();
      this.listener.ready();
    } else if (message?.type === "output" && running && typeof message.text === "string") {
      this.#output += message.text.length + MESSAGE_COST;
      if (this.#output > OUTPUT_LIMIT) this.#end("Python printed too much, and was stopped.");
      else this.listener.output(message.text);
    } else if (message?.type === "reply" && running) {
      const answer = readAnswer(message.json, message.buffers);
      if (!answer) return false;
      this.#rest();
      this.listener.answer(answer);
    } else if (message?.type === "needs-library" && this.#canFetchLibrary && (running || booting)) {
      this.terminate();
      this.listener.needsLibrary();
    } else if (message?.type === "out-of-memory") {
      this.#end(NO_MEMORY);
    } else {
      if (message?.type === "crashed") console.warn(message.detail);
      return false;
    }
    return true;
  }

  #send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  #rest(): void {
    this.state = "idle";
    clearTimeout(this.#timer);
  }

  #crash(): void {
    this.#end(this.state === "loading" || this.state === "booting" ? NO_START : CRASHED);
  }

  #end(message: string): void {
    if (this.state === "ended") return;
    this.terminate();
    this.listener.ended(message);
  }
}

function readAnswer(json: unknown, buffers: unknown): Answer | undefined {
  if (typeof json !== "string" || !Array.isArray(buffers)) return;
  // Messages are made in the sandbox frame's realm, where `instanceof ArrayBuffer` is false.
  for (const buffer of buffers) {
    if (Object.prototype.toString.call(buffer) !== "[object ArrayBuffer]") return;
  }
  try {
    return { reply: JSON.parse(json), buffers: [...buffers] };
  } catch {
    return;
  }
}
