/** A cell's code: the built listing at first, and a real editor once the reader asks for one. */

import { all, create, one } from "../dom.ts";
import type { Editor, Hooks, Mark, OpenEditor } from "../editor.ts";
import { loadScript } from "../runtime/scripts.ts";

declare global {
  var openEditor: OpenEditor | undefined;
}

export class Listing {
  private editor?: Editor;
  private marks: Record<Mark, number> = { marked: 0, failed: 0 };

  constructor(private host: HTMLElement, public text: string, private hooks: Hooks) {}

  async edit(): Promise<Editor> {
    if (!globalThis.openEditor) await loadScript(one(document, "[data-editor]").dataset.editor!);
    if (!this.editor) {
      this.host.replaceChildren();
      this.editor = openEditor!(this.host, this.text, {
        ...this.hooks,
        onChange: (text) => this.hooks.onChange(this.text = text),
      });
      this.editor.mark(this.marks);
    }
    return this.editor;
  }

  replace(text: string) {
    if (this.editor) return this.editor.replace(text);
    this.text = text;
    const lines = text.split("\n").map((line) => create("span", { className: "line" }, line));
    one(this.host, "code").replaceChildren(...lines);
    this.hooks.onChange(text);
  }

  /** Line 0 marks nothing. */
  mark(kind: Mark, line: number) {
    if (this.marks[kind] === line) return;
    this.marks[kind] = line;
    this.editor?.mark(this.marks);
    all(this.host, "code > .line").forEach((row, at) =>
      row.classList.toggle(kind, at + 1 === line)
    );
  }
}
