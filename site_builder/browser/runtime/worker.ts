// Runs in the sandbox: boots Pyodide from the parts that the page sends, then answers calls.

import type { loadPyodide, PyodideAPI } from "pyodide";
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
const nextPart = next as () => Promise<PartMessage>;

function decode({ data }: PartMessage): Uint8Array<ArrayBuffer> {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Inflate one file, which may be cut into several parts, while those parts arrive. */
async function receive(type: string, first: PartMessage, use: (file: Response) => void) {
  const { readable, writable } = new DecompressionStream("deflate");
  use(new Response(readable, { headers: { "Content-Type": type } }));
  const writer = writable.getWriter();
  for (let part = first;; part = await nextPart()) {
    writer.write(decode(part));
    if (part.last) break;
  }
  writer.close();
}

function inflate(part: PartMessage, type = ""): Response {
  let file!: Response;
  receive(type, { ...part, last: true }, (response) => file = response);
  return file;
}

async function importModule(part: PartMessage) {
  const blob = await inflate(part, "text/javascript").blob();
  try {
    return await import(URL.createObjectURL(blob));
  } catch {
    // WebKit refuses blob: here. Firefox is very slow with data:, so that comes second.
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => reader.onload = resolve);
    return await import(reader.result as string);
  }
}

async function bootPyodide(): Promise<PyodideAPI> {
  const modules = Promise.all([importModule(await nextPart()), importModule(await nextPart())]);
  let compiled: Promise<WebAssembly.Module>;
  await receive("application/wasm", await nextPart(), (file) => {
    compiled = WebAssembly.compileStreaming(file);
  });
  const stdlib = nextPart().then(inflate);

  // No option of Pyodide's takes bytes, and it would hang on a failure to instantiate.
  globalThis.fetch = (url) => `${url}`.endsWith(".zip") ? stdlib : Promise.resolve(new Response());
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
    const archive = new Uint8Array(await inflate(message).arrayBuffer());
    pyodide.FS.writeFile(path, archive, { canOwn: true });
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
