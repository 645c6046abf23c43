/** Keeps a demo's picture in line with its history, with one request to Python at a time. */

import { Stopped } from "../runtime/python.ts";
import type { History } from "./history.ts";
import { ask, type Failure, messageOf } from "./requests.ts";
import type { Buffer, Script } from "./timeline.ts";

/** For each input that is tied to a cell, the code of that cell and of those before it. */
export type Programs = Record<string, string[]>;

export interface Drawing {
  markup: string;
  script: Script;
  buffers: Buffer[];
}

export interface Screen {
  /** With no drawing, show the one that the build made. */
  draw(drawing?: Drawing): void;
  refuse(failure: Failure, fromLink: boolean): void;
  setBusy(busy: boolean): void;
  onOutput(text: string): void;
}

export class Reruns {
  /** The code behind the picture on show. */
  drawn: Programs;
  private wanted: Programs;
  private stale = false;
  private running?: Promise<void>;
  private abort = new AbortController();

  constructor(
    private name: string,
    private history: History,
    private original: Programs,
    private screen: Screen,
  ) {
    this.drawn = this.wanted = original;
  }

  /** Call after any change. Resolves when the picture has caught up. */
  update(programs: Programs = {}): Promise<void> {
    this.wanted = { ...this.wanted, ...programs };
    this.stale = true;
    // The built picture needs no Python, so it should not wait for any.
    if (this.isBuilt() && document.documentElement.dataset.python !== "ready") this.abort.abort();
    return this.running ??= this.catchUp();
  }

  /** Give up whatever Python has not answered yet. */
  stop() {
    if (!this.running) return;
    for (const entry of this.history.pending().entries) this.history.drop(entry);
    this.wanted = this.drawn;
    this.stale = false;
    this.abort.abort();
  }

  private isBuilt(): boolean {
    return this.history.last.after === this.history.defaults && same(this.wanted, this.original);
  }

  private async catchUp() {
    this.screen.setBusy(true);
    while (this.stale) {
      this.stale = false;
      if (this.isBuilt()) {
        this.drawn = this.wanted;
        this.screen.draw();
        await undefined; // `running` must be set before it is cleared.
      } else await this.rerun();
    }
    this.running = undefined;
    this.screen.setBusy(false);
  }

  private async rerun() {
    const { inputs, entries } = this.history.pending();
    const cells = this.wanted, edits = entries.map((entry) => entry.edit);
    const { signal } = this.abort = new AbortController();
    let failure: Failure | undefined, applied = entries.length;
    try {
      const request = { kind: "demo", demo: this.name, inputs, edits, cells };
      const { reply, buffers } = await ask(request, { signal, onOutput: this.screen.onOutput });
      failure = reply.failure;
      applied = reply.changes.length;
      if (!failure) {
        let after = inputs;
        entries.forEach((entry, at) => entry.after = after = { ...after, ...reply.changes[at] });
        this.drawn = cells;
        this.screen.draw({ ...reply, buffers });
        return;
      }
    } catch (error) {
      if (error instanceof Stopped) return;
      failure = messageOf(error);
    }
    // Take back the one change that failed, and keep the rest.
    const culprit = same(cells, this.drawn)
      ? entries[Math.min(applied, entries.length - 1)]
      : undefined;
    if (culprit) this.history.drop(culprit);
    else if (same(cells, this.wanted)) this.wanted = this.drawn;
    // After a link or a drag, the picture on show is of no entry that remains.
    this.stale ||= Boolean(culprit?.before ?? culprit?.open) || entries.length > (culprit ? 1 : 0);
    this.screen.refuse(failure, Boolean(culprit?.before));
  }
}

function same(a: Programs, b: Programs): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
