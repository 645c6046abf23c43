// One Python that can be put back to any state that it has been in. The build's host and the
// page's worker both drive it, and both call the kernel in `pysrc/stepthrough/kernel/main.py`.

import { type Boot, boot, type Bytes, LIBRARY } from "./boot.ts";
import type { Emscripten, Pointer } from "./emscripten.ts";
import { Files, type Source } from "./files.ts";
import { Memory } from "./memory.ts";
import { Shelf } from "./shelf.ts";

const KERNEL = "stepthrough.kernel.main";
const ROOTS = {
  library: LIBRARY,
  toolkit: "/lib/toolkit",
  package: `${LIBRARY}/site-packages`,
  content: "/content",
};
// Python guards its C stack, but JavaScript's runs out far sooner: after about this much of it.
const STACK_BYTES = 340_000;
const TOO_DEEP = "RecursionError: maximum recursion depth exceeded";

export type Shelves = Record<keyof typeof ROOTS, Shelf>;

export interface Options extends Omit<Boot, "mount"> {
  fetch(part: string): void;
  /** In place of the content's shelf. */
  content?: Source;
}

export interface Checkpoint {
  size: number;
  restore(): void;
  release(): void;
}

/** Makes the one call into WebAssembly, as a host sees fit: with a time limit, say. */
export type Enter = (
  entry: (callable: Pointer, argument: Pointer) => Pointer,
  ...pointers: [Pointer, Pointer]
) => Pointer | Promise<Pointer>;

const directly: Enter = (entry, ...pointers) => entry(...pointers);

export class Machine {
  #memory: Memory;

  private constructor(private module: Emscripten, private files: Files, readonly shelves: Shelves) {
    this.#memory = new Memory(module);
  }

  static async start(options: Options): Promise<Machine> {
    const names = Object.keys(ROOTS) as (keyof Shelves)[];
    const shelves = Object.fromEntries(
      names.map((name) => [name, new Shelf(options.fetch)]),
    ) as Shelves;
    const sources = { ...shelves, content: options.content ?? shelves.content };
    let files!: Files;
    const module = await boot({
      ...options,
      mount(fs, modules) {
        files = new Files(fs);
        shelves.library.add(modules);
        for (const name of names) files.mount(ROOTS[name], sources[name]);
      },
    });
    return new Machine(module, files, shelves);
  }

  /** Whether a new machine would be much smaller. Memory and the function table only ever grow. */
  get isWorn(): boolean {
    return this.module.HEAPU8.length > 2 ** 28 || this.module.wasmTable.length > 500_000;
  }

  /** Import the kernel, or another module. Returns the clean state that every run starts from. */
  async prepare(module = KERNEL): Promise<Checkpoint> {
    await this.call("_prepare", "prepare", module);
    this.#guardStack(STACK_BYTES);
    return this.save();
  }

  save(): Checkpoint {
    const image = this.#memory.save(), restoreFiles = this.files.save();
    return {
      size: image.bytes.length,
      restore: () => {
        this.#memory.restore(image);
        restoreFiles();
      },
      release: () => this.#memory.release(image),
    };
  }

  /** An answer as JSON, and its arrays. After a failure that is `cut`, restore a checkpoint. */
  async perform(action: string, enter?: Enter): Promise<{ parts: Bytes[]; cut: boolean }> {
    try {
      return { parts: await this.call(KERNEL, "perform", action, enter), cut: false };
    } catch (error) {
      // Firefox calls it an InternalError.
      if (!/call stack size|too much recursion/.test(String(error))) throw error;
      return { parts: await this.interrupted(TOO_DEEP, enter), cut: true };
    }
  }

  /** The answer for an action that JavaScript has cut off. Python's frames are still in memory. */
  interrupted(message: string, enter?: Enter): Promise<Bytes[]> {
    this.#guardStack(Infinity);
    this.module._PyGC_Disable();
    this.module._PyErr_Clear();
    return this.call(KERNEL, "interrupted", message, enter);
  }

  /**
   * Call a function from text to a list of bytes. Nothing is freed: restoring does that.
   */
  async call(module: string, name: string, text: string, enter = directly): Promise<Bytes[]> {
    const python = this.module, { stringToNewUTF8: utf8 } = python;
    const checked = (object: Pointer) => {
      if (object) return object >>> 0;
      python._PyErr_Print();
      throw new Error(`Python failed in ${module}.${name}`);
    };
    const owner = checked(python._PyImport_ImportModule(utf8(module)));
    const callable = checked(python._PyObject_GetAttrString(owner, utf8(name)));
    const argument = checked(python._PyUnicode_FromString(utf8(text)));
    const list = checked(await enter(python._PyObject_CallOneArg, callable, argument));
    return Array.from({ length: python._PyList_Size(list) }, (_, index) => {
      const item = python._PyList_GetItem(list, index), start = python._PyBytes_AsString(item);
      return python.HEAPU8.slice(start, start + python._PyBytes_Size(item));
    });
  }

  #guardStack(bytes: number): void {
    const python = this.module, base = python._emscripten_stack_get_base();
    const size = Math.min(bytes, base - python._emscripten_stack_get_end());
    python._PyUnstable_ThreadState_SetStackProtection(
      python._PyThreadState_Get(),
      base - size,
      size,
    );
  }
}
