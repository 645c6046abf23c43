// Starts Pyodide from bytes, and the same way everywhere: no setting of the reader's reaches it.
//
// Pyodide's loader is not used. It would set up a bridge to JavaScript, which keeps state where no
// checkpoint reaches.

import { ZSTDDecoder } from "zstddec";
import type { Output } from "../../bundled/protocol.ts";
import type { Emscripten, FileSystem, Stream } from "./emscripten.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Boot {
  /** Gives Emscripten's script, the WebAssembly and the boot modules, each compressed. */
  nextFile(): Promise<Bytes>;
  importModule(source: Bytes): Promise<Record<string, unknown>>;
  /** Called before Python starts, with the archive of the boot modules. */
  mount(fs: FileSystem, modules: Bytes): void;
  /** Is given the JSON of each `Output`. */
  output(json: string): void;
  /** Called instead of growing past the limit. */
  outOfMemory(): void;
  environment?: Record<string, string>;
  isIos?: boolean;
}

export const LIBRARY = "/lib/python3.14";
const HOME = "/home/pyodide";
const MEMORY_LIMIT = 2 ** 30;
const WASM_PAGE = 2 ** 16;
const ENVIRONMENT = {
  HOME,
  LD_LIBRARY_PATH: `${LIBRARY}/site-packages`,
  PYTHONHASHSEED: "0",
  PYTHONPATH: LIBRARY,
};
// Only the bridge calls these, but the WebAssembly cannot be instantiated without them.
const UNUSED_IMPORTS = { Jsv_GetError_import: () => null, JsvError_Check: () => false };

/** Each stage starts as soon as its own file is here, while the later ones are on their way. */
export async function boot(options: Boot): Promise<Emscripten> {
  const zstd = new ZSTDDecoder();
  await zstd.init();
  const nextFile = async () => zstd.decode(await options.nextFile()) as Bytes;
  const script = options.importModule(await nextFile());
  const wasm = nextFile();
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  const modules = wasm.then(nextFile);

  limitMemory(options.outOfMemory);
  keepUniversalTime();
  if (options.isIos) refuseTrampoline();
  // Python copies the browser's name, whose length would move every object that comes after it.
  const navigator = { userAgent: "Stepthrough", language: "C", hardwareConcurrency: 1 };
  Object.defineProperty(globalThis, "navigator", { value: navigator });

  const create = (await script).default as (settings: object) => Promise<Emscripten>;
  const python = await new Promise<Emscripten>((resolve, reject) => {
    async function instantiate(imports: WebAssembly.Imports, done: (...made: object[]) => void) {
      Object.assign(imports.env, UNUSED_IMPORTS);
      done(await WebAssembly.instantiate(await compiled, imports), await compiled);
    }
    async function furnish(module: Emscripten) {
      module.addRunDependency("modules");
      Object.assign(module.ENV, ENVIRONMENT, options.environment);
      module.FS.mkdirTree(HOME);
      options.mount(module.FS, await modules);
      module.removeRunDependency("modules");
    }
    create({
      API: { config: {}, runtimeEnv: {}, lockFilePromise: new Promise(() => {}) },
      thisProgram: "python",
      stdin: () => null,
      instantiateWasm: (...given: Parameters<typeof instantiate>) => {
        instantiate(...given).catch(reject);
      },
      preRun: [(module: Emscripten) => furnish(module).catch(reject)],
    }).then(resolve, reject);
  });
  connectOutput(python, options.output);
  // Nothing is ever signalled. But looking is a call out to JavaScript, and only at one of those
  // does WebKit end a worker that the page has terminated.
  python.HEAPU8[python._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
  return python;
}

/** The kernel writes its events to descriptor 3. Only C code uses standard output and error. */
function connectOutput(python: Emscripten, output: Boot["output"]): void {
  const decoder = new TextDecoder();
  const connect = (stream: Stream, take: (text: string) => void) => {
    const write = (_: Stream, memory: Int8Array, start: number, length: number) => {
      take(decoder.decode(memory.subarray(start, start + length), { stream: true }));
      return length;
    };
    Object.assign(stream, { stream_ops: { write }, tty: undefined });
  };
  const print = (text: string) => {
    const markup = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    output(JSON.stringify({ kind: "text", markup } satisfies Output));
  };
  for (const stream of python.FS.streams.slice(1, 3)) connect(stream!, print);
  connect(python.FS.open("/dev/null", "w"), output);
}

/**
 * Pyodide calls C functions through a small wasm-gc module, which crashes tabs on iOS (WebKit bug
 * 293113). If that one module fails to compile, it calls them through JavaScript instead.
 */
function refuseTrampoline(): void {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Plain, [bytes]) {
      const module = new Plain(bytes);
      if (Plain.exports(module).some(({ name }) => name === "trampoline_call")) {
        throw new WebAssembly.CompileError("Not safe on iOS");
      }
      return module;
    },
  });
}

/** WebAssembly memory never shrinks, and at its own 4 GB limit the browser may kill the tab. */
function limitMemory(outOfMemory: () => void): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE <= MEMORY_LIMIT) return grow.call(this, pages);
    outOfMemory();
    throw new RangeError("Out of memory");
  };
}

/** Emscripten takes its local time from `Date`. */
function keepUniversalTime(): void {
  const methods = Date.prototype as unknown as Record<string, unknown>;
  for (const name of Object.getOwnPropertyNames(Date.prototype)) {
    if (/^[gs]etUTC/.test(name)) methods[name.replace("UTC", "")] = methods[name];
  }
  Date.prototype.getTimezoneOffset = () => 0;
  globalThis.Date = new Proxy(Date, {
    construct: (Plain, parts: [number, number]) =>
      parts.length > 1 ? new Plain(Plain.UTC(...parts)) : Reflect.construct(Plain, parts),
  });
}
