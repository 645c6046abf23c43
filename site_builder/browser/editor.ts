/** CodeMirror for Python, fetched when a reader first edits. */

import { say } from "./catalogue.ts";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export type Mark = "marked" | "failed";
export type OpenEditor = typeof open;
export type Editor = ReturnType<OpenEditor>;

// Pygments' class names, so that one stylesheet colours the listing and the editor.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

function open(parent: Element, doc: string, onRun: () => void, onChange: (text: string) => void) {
  const marks = new Compartment();
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      // Tab is left unbound, so that it always moves on.
      keymap.of([{ key: "Ctrl-Enter", run }, { key: "Meta-Enter", run }]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      [pythonLanguage, indentUnit.of("    "), indentOnInput(), syntaxHighlighting(colours)],
      [history(), lineNumbers(), bracketMatching(), marks.of([])],
      EditorView.contentAttributes.of({ "aria-label": say("cell.editor"), tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        // Later, because the listener may change the marks, which an update cannot do.
        if (docChanged) queueMicrotask(() => onChange(state.doc.toString()));
      }),
    ],
  });
  return {
    focus: () => view.focus(),
    replace(insert: string) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    mark(lines: Record<Mark, number>) {
      const decorations = EditorView.decorations.compute(["doc"], ({ doc }) =>
        Decoration.set(
          Object.entries(lines).filter(([, line]) => line >= 1 && line <= doc.lines)
            .map(([kind, line]) => Decoration.line({ class: kind }).range(doc.line(line).from)),
          true,
        ));
      view.dispatch({ effects: marks.reconfigure(decorations) });
    },
  };
}

globalThis.openEditor = open;
