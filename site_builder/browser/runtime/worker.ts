// Runs in the sandbox: boots Pyodide from the parts that the page sends, then answers calls.

import type { loadPyodide, PyodideAPI } from "pyodide";
import { ZSTDDecoder } from "zstddec";
import type { FromWorker, PartMessage, ToWorker } from "./messages.ts";

const MEMORY_LIMIT = 2 ** 30;
const WASM_PAGE = 2 ** 16;

const send = (message: FromWorker, transfer: ArrayBuffer[] = []) =>
  postMessage(message, { transfer });

const inbox = new ReadableStream<ToWorker>({
  start(controller) {
    onmessage = ({ data }) => controller.enqueue(data);
  },
}).getReader();
const next = async () => (await inbox.read()).value!;

const zstd = new ZSTDDecoder();

/** The next of Pyodide's own files, which may be cut into several parts. */
async function nextFile(): Promise<Uint8Array<ArrayBuffer>> {
  const pieces = [];
  for (let last = false; !last;) {
    const part = await next() as PartMessage;
    pieces.push(Uint8Array.fromBase64(part.data));
    last = part.last;
  }
  const packed = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((offset, piece) => (packed.set(piece, offset), offset + piece.length), 0);
  return zstd.decode(packed) as Uint8Array<ArrayBuffer>;
}

/** The other parts are deflated, which the generator can do with no further library. */
async function inflate(part: PartMessage): Promise<Uint8Array> {
  const packed = new Response(Uint8Array.fromBase64(part.data)).body!;
  return await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).bytes();
}

function importModule(source: Uint8Array<ArrayBuffer>) {
  const blob = new Blob([source], { type: "text/javascript" });
  // WebKit refuses blob: here. Firefox is very slow with data:, so that comes second.
  return import(URL.createObjectURL(blob))
    .catch(() => import(`data:text/javascript;base64,${source.toBase64()}`));
}

/** Each stage starts as soon as its own file is here, while the later ones download. */
async function bootPyodide(): Promise<PyodideAPI> {
  await zstd.init();
  const modules = Promise.all([importModule(await nextFile()), importModule(await nextFile())]);
  const wasm = nextFile();
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  const stdlib = wasm.then(nextFile);

  // No option of Pyodide's takes bytes, and it would hang on a failure to instantiate.
  globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      crash(error);
      throw error;
    }
  };

  const [loader, emscripten] = await modules;
  return (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "file:///pyodide/",
    createPyodideModule: emscripten.default,
    lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
    jsglobals: {},
    stdin: () => null,
    env: { PYTHONHASHSEED: "0" },
  });
}

/** WebAssembly memory never shrinks, and at its own 4 GB limit the browser may kill the tab. */
function limitMemory(): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE <= MEMORY_LIMIT) return grow.call(this, pages);
    send({ type: "out-of-memory" });
    throw new RangeError("Out of memory");
  };
}

async function serve(): Promise<void> {
  limitMemory();
  const pyodide = await bootPyodide();
  const bridge = pyodide.pyimport("_bridge");
  let message = await next();
  for (let count = 0; message.type === "part"; message = await next()) {
    const path = message.kind === "toolkit" ? "/lib/toolkit.zip" : `/lib/part${count++}.zip`;
    pyodide.FS.writeFile(path, await inflate(message), { canOwn: true });
    bridge.install(message.kind, path);
  }
  const canFetchLibrary = message.type === "begin" && message.canFetchLibrary;
  const answer = bridge.begin(
    (text: string) => send({ type: "output", text }),
    canFetchLibrary ? () => send({ type: "needs-library" }) : undefined,
  );
  send({ type: "ready" });

  const decoder = new TextDecoder();
  while ((message = await next()).type === "call") {
    const [json, ...arrays]: Uint8Array<ArrayBuffer>[] = answer(message.request);
    const buffers = arrays.map((array) => array.buffer);
    send({ type: "reply", json: decoder.decode(json), buffers }, buffers);
  }
}

function crash(error: unknown): void {
  send({ type: "crashed", detail: String(error) });
}

onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};
serve().catch(crash);
