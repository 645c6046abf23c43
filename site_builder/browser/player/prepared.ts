/** Drawings that the build made for phrases and for single changes. They need no Python. */

import type { Typing } from "../../bundled/protocol.ts";
import { fromBase64 } from "../machine/base64.ts";
import { downloads } from "../runtime/python.ts";
import type { Edit, Inputs } from "./requests.ts";
import type { Drawing } from "./reruns.ts";

export interface Answer {
  edit: Typing;
  /** What that edit does to the inputs, whatever they are. */
  changes: Inputs;
  /** Missing if the edit leads to the built picture, or to one that is too large. */
  id?: string;
}

const alike = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export class Prepared {
  /** `folder` is missing in an export. */
  constructor(private defaults: Inputs, private answers: Answer[], private folder?: string) {}

  /** What each edit changes, if all of them are known. */
  changesOf(edits: Edit[]): Inputs[] | undefined {
    const found = edits.map((edit) => this.answers.find((each) => alike(each.edit, edit))?.changes);
    return found.every(Boolean) ? found as Inputs[] : undefined;
  }

  areDefaults(inputs: Inputs): boolean {
    return alike(inputs, this.defaults);
  }

  /** Nothing if there is none for those inputs, or if it cannot be had. */
  async drawingOf(inputs: Inputs, signal: AbortSignal): Promise<Drawing | undefined> {
    const leadsThere = ({ id, changes }: Answer) =>
      id && alike({ ...this.defaults, ...changes }, inputs);
    const id = this.answers.find(leadsThere)?.id;
    if (!id || this.folder === undefined) return;
    try {
      const packed = await downloads.errand(`${this.folder}${id}.js`, id, signal);
      const stream = new Blob([fromBase64(packed!)]).stream();
      const plain = new Response(stream.pipeThrough(new DecompressionStream("deflate")));
      const drawing = await plain.json();
      for (const steps of drawing.buffers) {
        for (let at = 1; at < steps.length; at++) steps[at] += steps[at - 1];
      }
      return drawing;
    } catch {
      return undefined;
    }
  }
}
