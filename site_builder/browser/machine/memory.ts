// Copies of the interpreter's memory, and of what knows about the shared libraries in it.

import type { Emscripten } from "./emscripten.ts";

const ROOM_TO_GROW = 1.2;

export interface Image {
  bytes: Uint8Array;
  length: number;
  /** The linker's tables, beside what they held. */
  links: [table: object, entries: object][];
}

export class Memory {
  #stackEnd: number;
  #stackBase: number;
  #stackPointer: number;
  #links: Image["links"] = [];
  #libraries = -1;
  /** Fresh memory is several times slower to fill, so the last that was given up is reused. */
  #spare?: Uint8Array;

  constructor(private module: Emscripten) {
    this.#stackEnd = module._emscripten_stack_get_end();
    this.#stackBase = module._emscripten_stack_get_base();
    this.#stackPointer = module.stackSave();
  }

  /** The static data and the heap. The stack lies between them, and is empty between calls. */
  save(): Image {
    const { HEAPU8: memory } = this.module;
    const heap = memory.subarray(this.#stackBase, this.module._sbrk(0));
    const length = this.#stackEnd + heap.length;
    const fits = this.#spare && this.#spare.length >= length;
    const bytes = fits ? this.#spare! : new Uint8Array(length * ROOM_TO_GROW);
    this.#spare = undefined;
    bytes.set(memory.subarray(0, this.#stackEnd));
    bytes.set(heap, this.#stackEnd);
    if (this.#hasLinked()) this.#noteLinks(this.#tables().map((table) => [table, { ...table }]));
    return { bytes, length, links: this.#links };
  }

  restore({ bytes, length, links }: Image): void {
    const { HEAPU8: memory } = this.module;
    memory.set(bytes.subarray(0, this.#stackEnd));
    memory.set(bytes.subarray(this.#stackEnd, length), this.#stackBase);
    this.module.stackRestore(this.#stackPointer);
    if (links === this.#links && !this.#hasLinked()) return;
    // A library that was loaded since has lost its data, so the linker must forget it.
    for (const [table, entries] of links) {
      for (const key in table) if (!(key in entries)) Reflect.deleteProperty(table, key);
      Object.assign(table, entries);
    }
    this.#noteLinks(links);
  }

  release({ bytes }: Image): void {
    this.#spare = bytes;
  }

  #tables(): object[] {
    const { GOT, LDSO: { loadedLibsByName, loadedLibsByHandle } } = this.module;
    return [GOT, loadedLibsByName, loadedLibsByHandle, loadedLibsByName.__main__.exports];
  }

  #hasLinked(): boolean {
    return this.#libraries !== Object.keys(this.module.LDSO.loadedLibsByName).length;
  }

  #noteLinks(links: Image["links"]): void {
    this.#links = links;
    this.#libraries = Object.keys(this.module.LDSO.loadedLibsByName).length;
  }
}
