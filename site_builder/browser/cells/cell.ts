/** One live cell: Edit, Run, Stop, its output and its saved code. */

import { say } from "../catalogue.ts";
import { create, enable, one, onPress } from "../dom.ts";
import type { Demo } from "../player/demo.ts";
import { morph } from "../player/morph.ts";
import { type CellCode, type Failure, messageOf, runCell } from "../player/requests.ts";
import { Stopped } from "../runtime/python.ts";
import { Listing } from "./listing.ts";
import { forget, save, type Saved } from "./saved.ts";
import { Tie } from "./tie.ts";

const MAX_SHOWN = 110_000; // Python caps output too, but a reader's code can get round that.

export class Cell {
  readonly original: string;
  readonly listing: Listing;
  private output: HTMLOutputElement;
  private builtOutput: Node[];
  private ties: Tie[] = [];
  private room = MAX_SHOWN;
  private running?: AbortController;
  /** Code that failed or was stopped, which later cells should not have to wait on. */
  private broken?: string;

  constructor(readonly figure: HTMLElement, private earlier: Cell[]) {
    this.original = figure.dataset.source!;
    this.output = one(figure, "output");
    this.builtOutput = [...this.output.childNodes];
    const source = one(figure, ".source");
    this.listing = new Listing(source, this.original, () => this.changed(), () => this.run());
    onPress(figure, "edit", async () => (await this.openEditor())?.focus());
    onPress(figure, "run", () => this.run());
    onPress(figure, "stop", () => this.stop());
    onPress(figure, "revert", () => this.revert());
  }

  get id(): string {
    return this.figure.id;
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  get isBroken(): boolean {
    return this.broken === this.listing.text;
  }

  tie(demo: Demo, input: string) {
    this.ties.push(new Tie(demo, input, this));
  }

  print(text: string) {
    if ((this.room -= text.length + 1) < 0) return;
    const last = this.output.lastElementChild;
    (last?.matches("pre:not([class])") ? last : this.output.appendChild(create("pre"))).append(
      text,
    );
  }

  /** Put saved code back. It is not run: it might be the loop that never ended. */
  restore(saved: Saved) {
    forget(saved);
    this.listing.replace(saved.code);
    this.note(say("cell.restored"));
    this.openEditor();
  }

  /** Offer code that was saved for a version of the cell which the author has since changed. */
  offer(saved: Saved) {
    const template = one<HTMLTemplateElement>(this.figure, "template");
    const offer = one(template.content, ".offer").cloneNode(true) as HTMLElement;
    one(offer, "pre").textContent = saved.code;
    template.before(offer);
    const settle = (action: () => void) => () => {
      action();
      offer.remove();
      one(this.figure, "[data-do=edit]").focus();
    };
    onPress(offer, "discard", settle(() => forget(saved)));
    onPress(offer, "use", settle(() => this.restore(saved)));
  }

  private async openEditor() {
    try {
      return await this.listing.edit();
    } catch {
      this.note(say("cell.no_editor"));
    }
  }

  private changed() {
    const { original, listing: { text: code } } = this;
    const kept = save({ version: 1, cell: this.id, original, code });
    this.note(kept ? "" : say("cell.unsaved"));
    enable(this.figure, "revert", code !== original);
    this.listing.mark("failed", 0);
    this.listing.mark("marked", 0);
    for (const tie of this.ties) tie.refresh();
  }

  async run() {
    this.stop();
    const running = this.running = new AbortController();
    const usable = this.earlier.map((cell) => !cell.isBroken);
    const cells = [...this.earlier, this].map(({ id, listing, original }, at) => (
      { id, source: usable[at] === false ? original : listing.text }
    ));
    this.note(usable.includes(false) ? say("cell.stood_in") : "");
    this.setBusy(true);
    this.listing.mark("failed", 0);
    this.broken = undefined;
    const clear = () => {
      this.room = MAX_SHOWN;
      this.output.replaceChildren();
    };
    clear();
    try {
      const reply = await runCell(cells, {
        signal: running.signal,
        onOutput: (text) => this.print(text),
        onRerun: clear,
      });
      if (reply.failure) this.fail(reply.failure);
      else {
        const { text, markup } = reply.result;
        if (text) this.output.append(create("pre", {}, text.slice(0, MAX_SHOWN)));
        if (markup) morph(this.output.appendChild(create("div", { className: "scene" })), markup);
        await this.redrawDemos(cells);
      }
    } catch (error) {
      if (!(error instanceof Stopped)) this.fail(messageOf(error));
    }
    if (this.running !== running) return;
    this.running = undefined;
    this.setBusy(false);
  }

  private redrawDemos(cells: CellCode[]) {
    return Promise.all(this.ties.map((tie) => tie.redraw(cells)));
  }

  private stop() {
    if (!this.running) return;
    this.running.abort();
    for (const { demo } of this.ties) demo.reruns.stop();
    this.running = undefined;
    this.broken = this.listing.text;
    this.setBusy(false);
    this.output.append(create("pre", { className: "stopped" }, say("stopped")));
  }

  private revert() {
    this.stop();
    this.listing.replace(this.original);
    this.output.replaceChildren(...this.builtOutput);
    this.redrawDemos([...this.earlier, this].map(({ id, original }) => ({ id, source: original })));
  }

  fail({ message, frames, input }: Failure) {
    // A demo that calls the reader's code is not the reader's concern.
    const entered = Math.max(0, frames.findIndex(({ cell }) => cell));
    const places = frames.slice(input ? frames.length : entered).map((frame) => {
      const { cell, file, line } = frame, isOwn = cell === this.id;
      const number = this.earlier.findIndex(({ id }) => id === cell) + 1;
      const where = isOwn
        ? say("failure.line", { line })
        : say("failure.place", { place: file || say("failure.cell", { number }), line });
      const text = isOwn ? `: ${this.listing.text.split("\n")[line - 1]?.trim() ?? ""}` : "";
      const inside = say("failure.function", { place: where, function: frame.function });
      return `${frame.function === "<module>" ? where : inside}${text}\n`;
    });
    const line = frames.findLast(({ cell }) => cell === this.id)?.line ?? 0;
    if (line || !frames.some(({ cell }) => cell)) this.broken = this.listing.text;
    this.listing.mark("failed", line);
    this.output.append(create("pre", { className: "error" }, ...places, message));
  }

  private note(text: string) {
    one(this.figure, ".note").textContent = text;
  }

  private setBusy(busy: boolean) {
    this.figure.setAttribute("aria-busy", String(busy));
    enable(this.figure, "stop", busy);
  }
}
