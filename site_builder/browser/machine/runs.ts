// Answers a page's requests, skipping the actions whose outcome a checkpoint already holds.

import type { Answer, PageAction } from "../../bundled/protocol.ts";
import type { Bytes } from "./boot.ts";
import type { Checkpoint, Enter, Machine } from "./machine.ts";

const BUDGET_BYTES = 100_000_000;
const SLOW_MS = 100;

type Promising = { promising?(entry: unknown): (...pointers: number[]) => Promise<number> };

/** Where the browser offers it, Python gets a stack of its own, twice the size of a worker's. */
const enter: Enter = (entry, ...pointers) =>
  ((WebAssembly as Promising).promising?.(entry) ?? entry)(...pointers);

/** A state is named by the actions that led to it: their JSON, with a line for each. */
const nameOf = (actions: string[]) => actions.map((action) => `${action}\n`).join("");

export class Runs {
  /** Whether what is printed now belongs to the request's last action. */
  loud = false;
  /** The least recently used comes first. */
  #saved = new Map<string, Checkpoint>();
  /** The state that the machine is in, if any later request could use it. */
  #current: string | undefined = "";
  #latest = "";

  constructor(private machine: Machine, private clean: Checkpoint) {}

  /** The last action's answer, or that of the first to fail. `onAction` is told as each begins. */
  async answer(request: PageAction[], onAction: () => void): Promise<Bytes[]> {
    const actions = request.map((action) => JSON.stringify(action)), last = actions.length - 1;
    let done = last;
    while (done && !this.#has(nameOf(actions.slice(0, done)))) done--;
    this.#goTo(nameOf(actions.slice(0, done)));
    // A cell that reads the clock may leave something else this time.
    this.#forget((name) => name.startsWith(nameOf(actions)));

    for (let slow = false;; done++) {
      if (done === last || done === 1 || slow) this.#keep();
      const began = performance.now(), before = this.#current;
      this.#current = undefined;
      this.loud = done === last;
      onAction();
      const { parts, cut } = await this.machine.perform(actions[done], enter);
      const lasts = !cut && request[done].kind !== "draw" && succeeded(parts[0]);
      if (lasts) this.#current = before + nameOf([actions[done]]);
      if (done === last || !lasts) return parts;
      slow = performance.now() - began > SLOW_MS;
    }
  }

  /** Do ahead of time what every request begins with. */
  async warm(opening: PageAction): Promise<void> {
    await this.answer([opening], () => this.loud = false);
    if (this.#current) this.#keep();
    this.settle();
  }

  /** Between requests: get ready for another like the last. */
  settle(): void {
    if (this.#current === undefined) this.#goTo(this.#latest);
  }

  #has(name: string): boolean {
    return name === this.#current || this.#saved.has(name);
  }

  #goTo(name: string): void {
    const checkpoint = this.#saved.get(name);
    if (name !== this.#current) (checkpoint ?? this.clean).restore();
    this.#current = this.#latest = checkpoint || name === this.#current ? name : "";
    if (checkpoint && this.#saved.delete(name)) this.#saved.set(name, checkpoint);
  }

  #keep(): void {
    const name = this.#latest = this.#current!;
    if (!name || this.#saved.has(name)) return;
    let total = [...this.#saved.values()].reduce((sum, { size }) => sum + size, 0);
    this.#forget((_, { size }) => (total -= size) + size > BUDGET_BYTES);
    this.#saved.set(name, this.machine.save());
  }

  #forget(unwanted: (name: string, checkpoint: Checkpoint) => boolean): void {
    for (const [name, checkpoint] of this.#saved) {
      if (!unwanted(name, checkpoint)) continue;
      this.#saved.delete(name);
      checkpoint.release();
    }
  }
}

function succeeded(json: Bytes): boolean {
  return !(JSON.parse(new TextDecoder().decode(json)) as Answer).failures.length;
}
