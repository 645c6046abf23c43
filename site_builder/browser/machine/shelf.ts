// Files from the archives that `site_builder/python/parts.py` packs.

import type { Source } from "./files.ts";

/** In an archive: for each other part, the sizes of its files. A final slash marks a folder. */
const ELSEWHERE = ".elsewhere.json";
const ENTRY_SIGNATURE = 0x04034b50, ENTRY_HEADER = 30;

interface Entry {
  size: number;
  bytes?: Uint8Array;
  part?: string;
}

export class Shelf implements Source {
  /** The files that have been read. */
  readonly used = new Set<string>();
  #files = new Map<string, Entry>();
  #folders = new Map<string, Set<string>>();

  /** `fetch` is asked for a part that holds a wanted file. It adds that part, if it can. */
  constructor(private fetch: (part: string) => void) {}

  add(archive: Uint8Array): void {
    for (const [path, bytes] of unzip(archive)) {
      if (path === ELSEWHERE) this.#announce(JSON.parse(new TextDecoder().decode(bytes)));
      else this.#put(path, { size: bytes.length, bytes });
    }
  }

  clear(): void {
    this.#files.clear();
    this.#folders.clear();
  }

  find(path: string): "file" | "folder" | null {
    if (this.#files.has(path)) return "file";
    return this.#folders.has(path) ? "folder" : null;
  }

  list(path: string): string[] {
    return [...this.#folders.get(path) ?? []];
  }

  size(path: string): number {
    return this.#files.get(path)!.size;
  }

  read(path: string): Uint8Array | undefined {
    const { bytes, part } = this.#files.get(path)!;
    if (!bytes) this.fetch(part!);
    this.used.add(path);
    return this.#files.get(path)!.bytes;
  }

  #announce(parts: Record<string, Record<string, number>>): void {
    for (const [part, sizes] of Object.entries(parts)) {
      for (const [path, size] of Object.entries(sizes)) {
        if (path.endsWith("/")) this.#folder(path.slice(0, -1));
        else if (!this.#files.get(path)?.bytes) this.#put(path, { size, part });
      }
    }
  }

  #put(path: string, entry: Entry): void {
    this.#files.set(path, entry);
    this.#enter(path);
  }

  #folder(path: string): Set<string> {
    if (!this.#folders.has(path)) {
      this.#folders.set(path, new Set());
      if (path) this.#enter(path);
    }
    return this.#folders.get(path)!;
  }

  #enter(path: string): void {
    const slash = path.lastIndexOf("/");
    this.#folder(path.slice(0, Math.max(0, slash))).add(path.slice(slash + 1));
  }
}

/** The files of a zip that stores them as they are. Their bytes are not copied. */
function* unzip(archive: Uint8Array): Generator<[string, Uint8Array]> {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const decoder = new TextDecoder();
  for (let at = 0; view.getUint32(at, true) === ENTRY_SIGNATURE;) {
    const name = at + ENTRY_HEADER, nameEnd = name + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    at = start + view.getUint32(at + 22, true);
    yield [decoder.decode(archive.subarray(name, nameEnd)), archive.subarray(start, at)];
  }
}
