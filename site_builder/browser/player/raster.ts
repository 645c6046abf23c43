/** Paints a raster's cells as they stand at a step. */

import { create } from "../dom.ts";
import type { Buffer } from "./timeline.ts";

const palettes = new Map<string, Uint32Array>();

/** Each tone's pixel, as the stylesheet has it for the present theme. */
function palette(near: Element, tones: string[]): Uint32Array {
  const theme = getComputedStyle(near).color;
  if (!palettes.has(theme)) {
    const strip = create("canvas", { width: tones.length, height: 1 })
      .getContext("2d", { willReadFrequently: true })!;
    tones.forEach((tone, index) => {
      const probe = near.appendChild(create("span", { className: `pixels t-${tone}` }));
      strip.fillStyle = getComputedStyle(probe).fill;
      strip.fillRect(index, 0, 1, 1);
      probe.remove();
    });
    palettes.set(theme, new Uint32Array(strip.getImageData(0, 0, tones.length, 1).data.buffer));
  }
  return palettes.get(theme)!;
}

export class Raster {
  private base: Uint8Array;
  private strokes: Int32Array;
  private cells: Int32Array;
  private delays: Int32Array;
  private image: ImageData;

  constructor(private canvas: HTMLCanvasElement, private tones: string[], layers: Buffer[]) {
    this.base = new Uint8Array(layers[0]);
    [this.strokes, this.cells, this.delays] = layers.slice(1).map((list) => new Int32Array(list));
    this.image = new ImageData(canvas.width, canvas.height);
    canvas.parentElement!.classList.add("painted");
  }

  paint(step: number) {
    const { base, strokes, cells, delays } = this;
    const colours = palette(this.canvas.parentElement!, this.tones);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let cell = 0; cell < base.length; cell++) pixels[cell] = colours[base[cell]];
    for (let at = 0, index = 0; at < strokes.length; at += 3) {
      const colour = colours[strokes[at]], elapsed = step - strokes[at + 1];
      for (const end = Math.min(strokes[at + 2], cells.length); index < end; index++) {
        if (delays[index] <= elapsed) pixels[cells[index]] = colour;
      }
    }
    this.canvas.getContext("2d")!.putImageData(this.image, 0, 0);
  }
}
