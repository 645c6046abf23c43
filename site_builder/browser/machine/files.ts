// Python's files. They live in memory, and each is copied from its source when it is first used.

import type { FileNode, FileSystem, Stream } from "./emscripten.ts";

/** Files that Python can see but never change. Paths are relative, and "" is the top. */
export interface Source {
  find(path: string): "file" | "folder" | null;
  list(path: string): string[];
  size(path: string): number;
  /** Nothing, for a file that is known by name but is not to be had. */
  read(path: string): Uint8Array | undefined;
}

interface LazyNode extends FileNode {
  /** Of a folder, or of a file that has not been read. */
  origin?: { source: Source; path: string };
  /** Names that code has removed from this folder, which must not come back. */
  removed?: string[];
}

const FOLDER = 0o40777, FILE = 0o100666;
const NO_SUCH_FILE = 44, NOT_EMPTY = 55;
// Every file has one date, which is late enough for a zip archive to record.
const DATE = Date.UTC(2000, 0, 1);
const TIMES = { atime: DATE, mtime: DATE, ctime: DATE };

export class Files {
  /** Bytes that a source or a saved state also holds. They are copied before a write. */
  #shared = new WeakSet<object>();

  constructor(private fs: FileSystem) {
    this.#extendFolders();
    this.#extendFiles();
  }

  mount(path: string, source: Source): void {
    this.fs.mkdirTree(path);
    Object.assign(this.fs.lookupPath(path).node, TIMES, { origin: { source, path: "" } });
  }

  /** Returns the function that puts every file and open stream back as it is now. */
  save(): () => void {
    const { fs } = this, { currentPath, nextInode } = fs;
    const [nameTable, streams] = [fs.nameTable.slice(), fs.streams.slice()];
    const open = streams.filter((stream) => stream !== null);
    const nodes = new Set<LazyNode>(open.map((stream) => stream.node));
    for (let node of nameTable) for (; node; node = node.name_next) nodes.add(node);
    const nodeStates = [...nodes].map((node) => [node, this.#copy(node)] as const);
    const streamStates = open.map((stream) => [stream, { ...stream.shared }] as const);
    return () => {
      Object.assign(fs, { currentPath, nextInode });
      [fs.nameTable, fs.streams] = [nameTable.slice(), streams.slice()];
      for (const [node, state] of nodeStates) Object.assign(node, this.#copy(state));
      for (const [stream, state] of streamStates) {
        stream.fd = streams.indexOf(stream);
        Object.assign(stream.shared, state);
      }
    };
  }

  #copy(node: LazyNode): LazyNode {
    const copy = { origin: undefined, removed: undefined, ...node };
    if (node.contents instanceof Uint8Array) this.#shared.add(node.contents);
    else if (node.contents) copy.contents = { ...node.contents };
    return copy;
  }

  #extendFolders(): void {
    const { fs } = this, { MEMFS } = fs.filesystems;
    const folders = MEMFS.ops_table.dir.node, plain = { ...folders };
    const remember = (parent: LazyNode, name: string) => {
      if (parent.origin) parent.removed = [...parent.removed ?? [], name];
    };
    const names = (node: LazyNode) => {
      const listed = node.origin?.source.list(node.origin.path) ?? [];
      const kept = listed.filter((name) => !node.removed?.includes(name));
      return [...new Set([...kept, ...Object.keys(node.contents)])].sort();
    };

    folders.lookup = (parent: LazyNode, name) => {
      if (!parent.origin) return plain.lookup(parent, name);
      // Sources spell accents one way, and macOS saves them the other.
      if (name !== name.normalize()) return fs.lookupNode(parent, name.normalize());
      const { source, path: folder } = parent.origin, path = folder ? `${folder}/${name}` : name;
      const kind = !parent.removed?.includes(name) && source.find(path);
      if (!kind) return plain.lookup(parent, name);
      const { atime, mtime, ctime } = parent;
      const node = MEMFS.createNode(parent, name, kind === "folder" ? FOLDER : FILE, 0);
      Object.assign(parent, { atime, mtime, ctime });
      return Object.assign(node, TIMES, { origin: { source, path } });
    };
    folders.readdir = (node) => [".", "..", ...names(node)];
    folders.unlink = (parent, name) => {
      plain.unlink(parent, name);
      remember(parent, name);
    };
    folders.rmdir = (parent, name) => {
      if (names(fs.lookupNode(parent, name)).length) throw new fs.ErrnoError(NOT_EMPTY);
      plain.rmdir(parent, name);
      remember(parent, name);
    };
    folders.rename = (node, parent, name) => {
      const old = { ...node };
      plain.rename(node, parent, name);
      remember(old.parent, old.name);
    };
  }

  #extendFiles(): void {
    const { fs } = this, { node: nodes, stream: streams } = fs.filesystems.MEMFS.ops_table.file;
    const plain = { ...nodes, ...streams };
    const load = (node: LazyNode): boolean => {
      const bytes = node.origin?.source.read(node.origin.path);
      if (!bytes) return !node.origin;
      this.#shared.add(bytes);
      Object.assign(node, { contents: bytes, usedBytes: bytes.length, origin: undefined });
      return true;
    };
    const own = ({ node }: Stream) => {
      if (this.#shared.has(node.contents)) node.contents = (node.contents as Uint8Array).slice();
    };

    nodes.getattr = (node: LazyNode) => {
      if (node.origin) node.usedBytes = node.origin.source.size(node.origin.path);
      return plain.getattr(node);
    };
    nodes.setattr = (node: LazyNode, changes) => {
      if (changes.size === 0) node.origin = undefined; // Emptying a file does not read it.
      else if (changes.size && !load(node)) throw new fs.ErrnoError(NO_SUCH_FILE);
      plain.setattr(node, changes);
    };
    streams.open = (stream) => {
      if (load(stream.node)) return;
      fs.closeStream(stream.fd);
      throw new fs.ErrnoError(NO_SUCH_FILE);
    };
    streams.write = (stream, ...rest) => (own(stream), plain.write(stream, ...rest));
    streams.msync = (stream, ...rest) => (own(stream), plain.msync(stream, ...rest));
  }
}
