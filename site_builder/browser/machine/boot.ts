// Starts Pyodide from bytes, and the same way everywhere: no setting of the reader's reaches it.

import type { loadPyodide, PyodideAPI } from "pyodide";
import { ZSTDDecoder } from "zstddec";
import type { Emscripten, FileSystem } from "./emscripten.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Boot {
  /** Gives the loader, Emscripten's script, the WebAssembly and the boot modules, compressed. */
  nextFile(): Promise<Bytes>;
  importModule(source: Bytes): Promise<Record<string, unknown>>;
  /** Called before Python starts, with the archive of the boot modules. */
  mount(fs: FileSystem, modules: Bytes): void;
  print(text: string): void;
  /** Called instead of growing past the limit. */
  outOfMemory(): void;
  environment?: Record<string, string>;
}

const MEMORY_LIMIT = 2 ** 30;
const WASM_PAGE = 2 ** 16;
export const LIBRARY = "/lib/python3.14";
const ENVIRONMENT = {
  PYTHONHASHSEED: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONPATH: LIBRARY,
};

/** Each stage starts as soon as its own file is here, while the later ones are on their way. */
export async function boot(options: Boot): Promise<Emscripten> {
  const zstd = new ZSTDDecoder();
  await zstd.init();
  const nextFile = async () => zstd.decode(await options.nextFile()) as Bytes;
  const { importModule } = options;
  const scripts = Promise.all([importModule(await nextFile()), importModule(await nextFile())]);
  const wasm = nextFile();
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  const modules = wasm.then(nextFile);

  limitMemory(options.outOfMemory);
  keepUniversalTime();
  // Pyodide's finalisers would free Python objects at moments of the garbage collector's choosing.
  FinalizationRegistry.prototype.register = () => {};
  // No option of Pyodide's takes bytes, and it would hang on a failure to instantiate.
  globalThis.fetch = () => Promise.resolve(new Response(null));
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      try {
        const module = await compiled;
        return { module, instance: await WebAssembly.instantiate(module, imports) };
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });

  const [loader, emscripten] = await scripts;
  // Python copies the browser's name, whose length would move every object that comes after it.
  const navigator = { userAgent: "Stepthrough", language: "C", hardwareConcurrency: 1 };
  Object.defineProperty(globalThis, "navigator", { value: navigator });
  const loading = (loader.loadPyodide as typeof loadPyodide)(
    {
      indexURL: "file:///pyodide/",
      createPyodideModule: emscripten.default,
      lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
      jsglobals: {},
      stdin: () => null,
      env: { ...ENVIRONMENT, ...options.environment },
      _sysExecutable: "python",
      async fsInit(fs) {
        options.mount(fs as unknown as FileSystem, await modules);
      },
    } as Parameters<typeof loadPyodide>[0],
  );
  return connect(await Promise.race([loading, failed]), options.print);
}

function connect(pyodide: PyodideAPI, print: Boot["print"]): Emscripten {
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    print(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  // Nothing is ever signalled. But looking is a call out to JavaScript, and only at one of those
  // does WebKit end a worker that the page has terminated.
  pyodide.setInterruptBuffer(new Uint8Array(1));
  return (pyodide as unknown as { _module: Emscripten })._module;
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
