// The build's end of the machine. Deno runs it with no permissions at all: everything comes from
// `site_builder/python/host.py`, through standard input.

/// <reference lib="deno.ns" />
import { runInThisContext, SourceTextModule } from "node:vm";
import type { Output } from "../../bundled/protocol.ts";
import type { Bytes } from "./boot.ts";
import type { Source } from "./files.ts";
import { type Checkpoint, type Enter, Machine, type Shelves } from "./machine.ts";

/** The messages of host.py. */
type Command =
  | { type: "add"; shelf: keyof Shelves }
  | { type: "clear"; shelf: keyof Shelves }
  | { type: "prepare"; module: string }
  | { type: "save" | "restore"; name: string }
  | { type: "perform"; seconds: number; too_long: string }
  | { type: "call"; module: string; function: string };

const { stdin, stdout, exit, args } = Deno;
const encoder = new TextEncoder(), decoder = new TextDecoder();
const MAX_OUTPUT = 20_000_000;

function readExactly(length: number): Bytes {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length;) at += stdin.readSync(bytes.subarray(at)) ?? exit(0);
  return bytes;
}

/** A message is two lengths, then JSON and bytes of those lengths. */
function receive<T>(): [T, Bytes] {
  const [json, blob] = new Uint32Array(readExactly(8).buffer);
  return [JSON.parse(decoder.decode(readExactly(json))), readExactly(blob)];
}

function send(message: object, blob: Uint8Array = new Uint8Array()): void {
  const json = encoder.encode(JSON.stringify(message));
  const bytes = new Uint8Array(8 + json.length + blob.length);
  new Uint32Array(bytes.buffer, 0, 2).set([json.length, blob.length]);
  bytes.set(json, 8);
  bytes.set(blob, 8 + json.length);
  for (let at = 0; at < bytes.length;) at += stdout.writeSync(bytes.subarray(at));
}

function ask<T>(look: string, path: string): [T, Bytes] {
  send({ type: "question", look, path });
  return receive();
}

const content: Source = {
  find: (path) => ask<ReturnType<Source["find"]>>("find", path)[0],
  list: (path) => ask<string[]>("list", path)[0],
  size: (path) => ask<number>("size", path)[0],
  read(path) {
    const [found, bytes] = ask<boolean>("read", path);
    return found ? bytes : undefined;
  },
};

/** `import()` would have Deno parse it first, which takes three times as long as running it. */
async function importModule(source: Bytes) {
  const module = new SourceTextModule(decoder.decode(source), {
    initializeImportMeta: (meta) => Object.assign(meta, { url: "file:///pyodide/" }),
  });
  await module.link(() => module); // It imports nothing.
  await module.evaluate();
  return module.namespace as Record<string, unknown>;
}

/** Unlike a signal, this also ends a loop inside C, and it leaves Python's stack to be read. */
function within(seconds: number): Enter {
  return (entry, ...pointers) => {
    Object.assign(globalThis, { timed: () => entry(...pointers) });
    return runInThisContext("timed()", { timeout: Math.ceil(seconds * 1000) });
  };
}

// Pyodide takes this for a browser's worker, and the stores that need no permission are gone.
for (const name of ["Deno", "process", "window", "localStorage", "caches", "Worker"]) {
  Reflect.deleteProperty(globalThis, name);
}
Object.assign(globalThis, { WorkerGlobalScope: Object });
console.log = console.error;

let outputs: Output[] = [], outputSize = 0;
const machine: Machine = await Machine.start({
  nextFile: () => Promise.resolve(receive()[1]),
  importModule,
  output(json) {
    const { kind, markup } = JSON.parse(json) as Output; // A line that was replaced is not kept.
    if (markup && (outputSize += markup.length) < MAX_OUTPUT) outputs.push({ kind, markup });
  },
  outOfMemory() {},
  fetch(part) {
    const [shelf, archive] = ask<keyof Shelves | null>("part", part);
    if (shelf) machine.shelves[shelf].add(archive);
  },
  content,
  environment: JSON.parse(args[0]),
});
const checkpoints = new Map<string, Checkpoint>();

function reply(result: Bytes | undefined, cut = false): void {
  const { library, package: packages } = machine.shelves;
  const used = { modules: [...library.used], package_files: [...packages.used] };
  send({ type: "reply", outputs, cut, worn: machine.isWorn, ...used }, result);
  [outputs, outputSize] = [[], 0];
  library.used.clear();
  packages.used.clear();
}

async function perform(action: string, seconds: number, tooLong: string): Promise<void> {
  try {
    const { parts, cut } = await machine.perform(action, within(seconds));
    reply(parts[0], cut);
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    reply((await machine.interrupted(tooLong, within(5)))[0], true);
  }
}

async function obey(command: Command, blob: Bytes): Promise<void> {
  switch (command.type) {
    case "add":
      return machine.shelves[command.shelf].add(blob);
    case "clear":
      return machine.shelves[command.shelf].clear();
    case "prepare":
      checkpoints.set("clean", await machine.prepare(command.module));
      return reply(undefined);
    case "save":
      checkpoints.get(command.name)?.release();
      return void checkpoints.set(command.name, machine.save());
    case "restore":
      return checkpoints.get(command.name)!.restore();
    case "perform":
      return perform(decoder.decode(blob), command.seconds, command.too_long);
    case "call":
      return reply((await machine.call(command.module, command.function, decoder.decode(blob)))[0]);
  }
}

try {
  while (true) await obey(...receive<Command>());
} catch (error) {
  // Python has exited or trapped, and nothing of it can be trusted.
  const printed = outputs.map(({ markup }) => markup).join("");
  send({ type: "crash", detail: `${printed}${(error as Error).message ?? error}` });
  exit(1);
}
