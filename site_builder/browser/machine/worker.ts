// A page's end of the machine. It runs in the sandbox, on the parts that the page sends.

import type { FromWorker, PartMessage, StartMessage, ToWorker } from "../runtime/messages.ts";
import type { Output, PageAction } from "../../bundled/protocol.ts";
import { fromBase64 } from "./base64.ts";
import type { Bytes } from "./boot.ts";
import { Machine, type Shelves } from "./machine.ts";
import { Runs } from "./runs.ts";

// A line that is still being written may change thousands of times a second.
const REDRAW_MS = 30;
const SHELVES: Record<string, keyof Shelves> = {
  modules: "library",
  library: "library",
  toolkit: "toolkit",
  content: "content",
  package: "package",
};

const send = (message: FromWorker, transfer: ArrayBuffer[] = []) =>
  postMessage(message, { transfer });

const inbox = new ReadableStream<ToWorker>({
  start(controller) {
    onmessage = ({ data }) => controller.enqueue(data);
  },
}).getReader();
const next = async () => (await inbox.read()).value!;

let runs: Runs | undefined;
let later: string[] = [];
let needed: string | undefined;
let lastOutput = 0;

/** The next of Pyodide's own files, which may be cut into several parts. */
async function nextFile(): Promise<Bytes> {
  const pieces = [];
  for (let last = false; !last;) {
    const part = await next() as PartMessage;
    pieces.push(fromBase64(part.data));
    last = part.last;
  }
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}

/** The other parts are deflated, which the generator can do with no further library. */
async function inflate(part: PartMessage): Promise<Bytes> {
  const packed = new Response(fromBase64(part.data)).body!;
  const plain = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
  return new Uint8Array(await plain.arrayBuffer());
}

function importModule(source: Bytes) {
  const blob = new Blob([source], { type: "text/javascript" });
  // WebKit refuses blob: here. Firefox is very slow with data:, so that comes second.
  return import(URL.createObjectURL(blob)).catch(() =>
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(source))}`)
  );
}

function output(json: string): void {
  if (!runs?.loud) return;
  const event: Output = JSON.parse(json), now = performance.now();
  if (!event.markup && event.open && now - lastOutput < REDRAW_MS) return;
  lastOutput = now;
  send({ type: "output", event });
}

/** Python cannot wait for a download. So its run is cut off, for the page to repeat. */
function fetch(part: string): void {
  if (!later.includes(part)) return;
  needed ??= part;
  throw new Error("A part is needed");
}

async function answer(runs: Runs, request: PageAction[]): Promise<void> {
  needed = undefined;
  try {
    const [json, ...arrays] = await runs.answer(request, () => send({ type: "action" }));
    const buffers = arrays.map((array) => array.buffer);
    if (!needed) send({ type: "reply", json: new TextDecoder().decode(json), buffers }, buffers);
  } catch (error) {
    if (!needed) throw error;
  }
  if (needed) send({ type: "needs", part: needed });
  runs.settle();
}

async function serve(): Promise<void> {
  const machine = await Machine.start({
    nextFile,
    importModule,
    fetch,
    output,
    isIos: (await next() as StartMessage).isIos,
    outOfMemory: () => send({ type: "out-of-memory" }),
  });
  while (true) {
    const message = await next();
    if (message.type === "part") {
      machine.shelves[SHELVES[message.kind]].add(await inflate(message));
      if (message.kind === "toolkit") runs = new Runs(machine, await machine.prepare());
    } else if (message.type === "begin") {
      if (message.opening) await runs!.warm(message.opening);
      later = message.later;
      send({ type: "ready" });
    } else if (message.type === "call") await answer(runs!, message.request);
  }
}

function crash(error: unknown): void {
  send({ type: "crashed", detail: String(error) });
}

onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};
send({ type: "alive" });
serve().catch(crash);
