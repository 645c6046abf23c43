/** A cell's output, as it arrives. `markup/results.py` puts the built one together the same way. */

import type { Output } from "../../bundled/protocol.ts";
import { say } from "../catalogue.ts";
import { create } from "../dom.ts";
import { sanitised } from "../player/morph.ts";

export class CellOutput {
  private built: Node[];
  private openLine = create("span");
  private box?: HTMLFormElement;

  constructor(readonly element: HTMLOutputElement) {
    this.built = [...element.childNodes].map((node) => node.cloneNode(true));
  }

  get isAsking(): boolean {
    return this.box?.isConnected ?? false;
  }

  /** Whether the author's run stopped at a prompt. */
  get builtWaits(): boolean {
    return this.element.hasAttribute("data-waiting");
  }

  clear() {
    this.element.replaceChildren();
  }

  showBuilt() {
    this.element.replaceChildren(...this.built.map((node) => node.cloneNode(true)));
  }

  add({ kind, markup, open }: Output) {
    this.openLine.remove();
    if (kind === "block") return this.element.append(sanitised(markup));
    this.openLine.replaceChildren(sanitised(open ?? ""));
    this.text().append(sanitised(markup), ...open ? [this.openLine] : []);
  }

  notice(kind: "error" | "stopped", text: string) {
    this.element.append(create("pre", { className: kind }, text));
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Put a box after the prompt. Ctrl+D in an empty one answers null: the end of input. */
  ask(onAnswer: (line: string | null) => void, focus: boolean) {
    const prompt = this.text().textContent.split("\n").at(-1)!.trim();
    const field = create("input", { autocomplete: "off", spellcheck: false, enterKeyHint: "send" });
    field.setAttribute("aria-label", prompt || say("cell.input"));
    field.setAttribute("autocapitalize", "off");
    const send = create("button", {}, say("cell.send"));
    const box = this.box = create("form", { className: "answer" }, field, send);
    const answer = (event: Event, line: string | null) => {
      event.preventDefault();
      if (field.readOnly) return;
      field.readOnly = true;
      onAnswer(line);
    };
    // Not on `submit`, which a sandboxed frame never gets.
    send.onclick = (event) => answer(event, field.value);
    field.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) answer(event, field.value);
      if (event.key === "d" && event.ctrlKey && !field.value) answer(event, null);
    };
    this.text().append(box);
    if (focus) field.focus();
  }

  /** The focus stays in the output, so that the next box can take it. */
  removeBox() {
    if (this.box?.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.box?.remove();
  }

  private text(): Element {
    const last = this.element.lastElementChild;
    return last?.matches("pre:not([class])") ? last : this.element.appendChild(create("pre"));
  }
}
