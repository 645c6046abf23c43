// The page's end of one worker. A reader's code may take the worker over, so every message is
// checked, and the first bad one ends it.

import { say } from "../catalogue.ts";
import type { Output, PageAction } from "../../bundled/protocol.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import type { Part, Programme } from "./parts.ts";

export type Answer = { reply: unknown; buffers: ArrayBuffer[] };

export type Listener = {
  ready(): void;
  output(event: Output): void;
  answer(answer: Answer): void;
  /** The call was cut off, and can be repeated once this part has been fed. */
  needs(part: Part): void;
  ended(message: string): void;
};

const BOOT_MS = 60_000;
// Python caps its output far lower; this only stops a flood from code that goes around it.
const OUTPUT_LIMIT = 20_000_000;
const MESSAGE_COST = 200;
// An iPad calls itself a Mac, but no Mac has a touch screen.
const IS_IOS = /iP(hone|ad|od)|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

const NO_START = say("python.no_start");
const CRASHED = say("python.crashed");
const NO_MEMORY = say("python.no_memory");

export class Interpreter {
  state: "loading" | "booting" | "idle" | "running" | "ended" = "loading";
  #worker: Promise<Worker | undefined>;
  #sent = new Set<Part>();
  #later: Part[] = [];
  #output = 0;
  #actionsLeft = 0;
  #seconds?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(starting: Promise<Worker>, private listener: Listener) {
    this.#worker = starting.then((worker) => {
      worker.onerror = worker.onmessageerror = () => this.#crash();
      worker.onmessage = ({ data }) => {
        if (this.state !== "ended" && !this.#accept(data)) this.#crash();
      };
      return worker;
    }, () => void this.#crash());
    this.#send({ type: "start", isIos: IS_IOS });
  }

  /** Pass on, in order, the parts that have arrived. After the last of `first`, Python begins. */
  feed({ first, later, opening, seconds = 0 }: Programme): void {
    if (this.state !== "loading") return;
    const parts = first.slice(1); // The first of all is the worker itself.
    if (!parts.every((part, at) => this.pass(part, parts[at + 1]?.kind !== part.kind))) return;
    this.#later = later;
    this.#send({ type: "begin", later: later.map((part) => part.id), opening });
    this.state = "booting";
    this.#timer = setTimeout(() => this.#crash(), BOOT_MS + seconds * 1000);
  }

  /** Says whether the worker has the part now. */
  pass(part: Part, last = true): boolean {
    const { kind, data } = part;
    if (!data || this.#sent.has(part)) return Boolean(data);
    this.#sent.add(part);
    this.#send({ type: "part", kind, data, last });
    return true;
  }

  /** Each of the request's actions may take `seconds`. */
  run(request: PageAction[], seconds?: number): void {
    this.state = "running";
    this.#output = 0;
    this.#actionsLeft = request.length;
    this.#seconds = seconds;
    this.#send({ type: "call", request });
    this.#startClock();
  }

  terminate(): void {
    this.state = "ended";
    clearTimeout(this.#timer);
    this.#worker.then((worker) => worker?.terminate());
  }

  #accept(message: FromWorker | null): boolean {
    const running = this.state === "running";
    const booting = this.state === "booting";
    if (message?.type === "ready" && booting) {
      this.#rest();
      this.listener.ready();
    } else if (message?.type === "output" && running && isOutput(message.event)) {
      this.#output += message.event.markup.length + MESSAGE_COST;
      if (this.#output > OUTPUT_LIMIT) this.#end(say("python.too_much_output"));
      else this.listener.output(message.event);
    } else if (message?.type === "reply" && running) {
      const answer = readAnswer(message.json, message.buffers);
      if (!answer) return false;
      this.#rest();
      this.listener.answer(answer);
    } else if (message?.type === "action" && running && this.#actionsLeft-- > 0) {
      this.#startClock();
    } else if (message?.type === "needs" && running) {
      const part = this.#later.find(({ id }) => id === message.part);
      if (!part || this.#sent.has(part)) return false;
      this.#rest();
      this.listener.needs(part);
    } else if (message?.type === "out-of-memory") {
      this.#end(NO_MEMORY);
    } else {
      if (message?.type === "crashed") console.warn(message.detail);
      return false;
    }
    return true;
  }

  #startClock(): void {
    const seconds = this.#seconds;
    if (seconds === undefined) return;
    clearTimeout(this.#timer);
    const message = say(seconds === 1 ? "python.too_long.one" : "python.too_long.other", {
      seconds,
    });
    this.#timer = setTimeout(() => this.#end(message), Math.min(seconds * 1000, 2 ** 31 - 1));
  }

  #send(message: ToWorker): void {
    this.#worker.then((worker) => worker?.postMessage(message));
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

function isOutput(event?: Partial<Output> | null): boolean {
  return typeof event?.markup === "string" && typeof (event.open ?? "") === "string";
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
