// Downloads the parts that the page lists, and keeps them for restarts.

import { say } from "../catalogue.ts";
import type { Open } from "../../bundled/protocol.ts";
import { download } from "./download.ts";

/** An entry of the list that parts.py writes. A one-file export has `data` from the start. */
export type Part = { kind: string; id: string; size: number; url?: string; data?: string };

// What the link delivers in this time may be on its way. That keeps any link full, and leaves room
// on a slow one for what the reader asks for meanwhile.
const AHEAD_MS = 400;
const FEWEST_BYTES_AHEAD = 120_000, MOST_BYTES_AHEAD = 1_500_000;
const PATIENCE_MS = 12_000;
const ERRAND_PATIENCE_MS = 5_000;

const MISSING = say("python.missing");
const STALLED = say("python.stalled");

/** What the page says about its Python. */
export interface Programme {
  first: Part[];
  /** Fetched when Python opens one of their files. */
  later: Part[];
  /** The action that every request begins with. */
  opening?: Open;
  /** The longest that one action may run. */
  seconds?: number;
}

let programme: Programme | undefined;

export function readProgramme(): Programme {
  const listing = document.getElementById("python-parts")?.textContent;
  if (programme || !listing) return programme ?? { first: [], later: [] };
  const { first, later, imports } = JSON.parse(listing);
  const article = document.querySelector<HTMLElement>("[data-folder]")?.dataset;
  if (!article) return programme = { first, later };
  const opening: Open = { kind: "open", folder: article.folder!, module: article.module!, imports };
  if (self.stepthroughTranslation) opening.texts = stepthroughTranslation;
  return programme = { first, later, opening, seconds: Number(article.seconds) };
}

const bytes = (parts: Part[]) => parts.reduce((sum, part) => sum + part.size, 0);

export class Downloads {
  wanted: Part[] = [];
  /** Why the wanted parts are not coming, or "". */
  problem = "";
  /** With how many of its bytes are still to come. */
  #inFlight = new Map<Part, number>();
  #missing = new Set<Part>();
  #retries = 0;
  #errands = 0;
  #pace = { began: 0, bytes: 0 };
  #abort = new AbortController();
  #stallTimer?: ReturnType<typeof setTimeout>;

  constructor(private onChange: () => void) {}

  get progress(): number {
    return bytes(this.wanted.filter((part) => part.data)) / bytes(this.wanted);
  }

  want(parts: Part[]): void {
    this.wanted = parts;
    this.#pace = { began: performance.now(), bytes: 0 };
    this.#advance();
  }

  retry(): void {
    this.#retries++;
    this.#abort.abort(); // Stalled requests would hold all the connections.
    this.#abort = new AbortController();
    this.#inFlight = new Map();
    this.#missing = new Set();
    this.want(this.wanted);
  }

  /** Fetch a file that the reader is waiting for. No part begins until it is here, or stalls. */
  async errand(url: string, id: string, stopped: AbortSignal): Promise<string | undefined> {
    const abort = new AbortController(), end = () => abort.abort();
    let timer = setTimeout(end, ERRAND_PATIENCE_MS);
    const onProgress = () => {
      clearTimeout(timer);
      timer = setTimeout(end, ERRAND_PATIENCE_MS);
    };
    stopped.addEventListener("abort", end);
    this.#errands++;
    const data = await download(url, id, { signal: abort.signal, onProgress });
    clearTimeout(timer);
    this.#errands--;
    if (this.wanted.length) this.#advance();
    return data;
  }

  #advance(): void {
    const absent = this.wanted.filter((part) => !part.data);
    const coming = () => absent.filter((part) => this.#inFlight.has(part));
    this.problem = absent.some((part) => this.#missing.has(part)) ? MISSING : "";
    for (const part of absent) {
      if (this.problem || !this.#hasRoom()) break;
      if (!this.#inFlight.has(part)) this.#download(part);
    }
    this.#watchForStall(!this.problem && coming().length > 0);
    this.onChange();
  }

  #hasRoom(): boolean {
    const due = this.wanted.reduce((sum, part) => sum + (this.#inFlight.get(part) ?? 0), 0);
    const ahead = AHEAD_MS * this.#pace.bytes / (performance.now() - this.#pace.began + 1);
    const room = Math.min(Math.max(FEWEST_BYTES_AHEAD, ahead), MOST_BYTES_AHEAD);
    return !this.#errands && due < room;
  }

  async #download(part: Part): Promise<void> {
    // A retry replaces both sets, so an old request that fails late changes nothing.
    const [inFlight, missing] = [this.#inFlight, this.#missing];
    inFlight.set(part, part.size);
    // A cache may hold the failure under the plain URL.
    const url = this.#retries ? `${part.url}?retry=${this.#retries}` : part.url!;
    const onProgress = (count: number) => {
      inFlight.set(part, inFlight.get(part)! - count);
      this.#pace.bytes += count;
      this.#advance();
    };
    const data = await download(url, part.id, { signal: this.#abort.signal, onProgress });
    part.data ??= data;
    inFlight.delete(part);
    if (!part.data) missing.add(part);
    this.#advance();
  }

  #watchForStall(isWaiting: boolean): void {
    clearTimeout(this.#stallTimer);
    if (!isWaiting) return;
    this.#stallTimer = setTimeout(() => {
      this.problem = STALLED;
      this.onChange();
    }, PATIENCE_MS);
  }
}
