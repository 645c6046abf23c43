// The internals of Pyodide's Emscripten module that the machine relies on. docs/runtime.md lists
// what to check when Pyodide is upgraded.

export interface FileNode {
  id: number;
  name: string;
  mode: number;
  parent: FileNode;
  name_next?: FileNode;
  atime: number;
  mtime: number;
  ctime: number;
  /** A file's bytes, or a folder's nodes by name. */
  contents: Uint8Array | Record<string, FileNode>;
  usedBytes: number;
}

export interface Stream {
  fd: number;
  node: FileNode;
  shared: { flags: number; position: number };
}

type Write = (stream: Stream, ...rest: unknown[]) => number;

export interface Operations {
  dir: {
    node: {
      lookup(parent: FileNode, name: string): FileNode;
      readdir(node: FileNode): string[];
      unlink(parent: FileNode, name: string): void;
      rmdir(parent: FileNode, name: string): void;
      rename(node: FileNode, parent: FileNode, name: string): void;
    };
  };
  file: {
    node: {
      getattr(node: FileNode): object;
      setattr(node: FileNode, changes: { size?: number }): void;
    };
    stream: { open?(stream: Stream): void; write: Write; msync: Write };
  };
}

export interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  nameTable: (FileNode | undefined)[];
  streams: (Stream | null)[];
  currentPath: string;
  nextInode: number;
  filesystems: {
    MEMFS: {
      ops_table: Operations;
      createNode(parent: FileNode, name: string, mode: number, device: number): FileNode;
    };
  };
  isDir(mode: number): boolean;
  lookupNode(parent: FileNode, name: string): FileNode;
  lookupPath(path: string): { node: FileNode };
  mkdirTree(path: string): void;
  open(path: string, mode: string): Stream;
  closeStream(fd: number): void;
}

export type Pointer = number;

export interface Emscripten {
  FS: FileSystem;
  ENV: Record<string, string>;
  HEAPU8: Uint8Array<ArrayBuffer>;
  LDSO: Record<"loadedLibsByName" | "loadedLibsByHandle", Record<string, { exports: object }>>;
  GOT: Record<string, WebAssembly.Global>;
  wasmTable: WebAssembly.Table;
  addRunDependency(name: string): void;
  removeRunDependency(name: string): void;
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: Pointer;
  stackSave(): Pointer;
  stackRestore(pointer: Pointer): void;
  stringToNewUTF8(text: string): Pointer;
  _sbrk(increase: 0): Pointer;
  _emscripten_stack_get_base(): Pointer;
  _emscripten_stack_get_end(): Pointer;
  _PyThreadState_Get(): Pointer;
  _PyUnstable_ThreadState_SetStackProtection(thread: Pointer, start: Pointer, size: number): number;
  _PyGC_Disable(): number;
  _PyErr_Clear(): void;
  _PyErr_Print(): void;
  _PyImport_ImportModule(name: Pointer): Pointer;
  _PyObject_GetAttrString(object: Pointer, name: Pointer): Pointer;
  _PyObject_CallOneArg(callable: Pointer, argument: Pointer): Pointer;
  _PyUnicode_FromString(text: Pointer): Pointer;
  _PyList_Size(list: Pointer): number;
  _PyList_GetItem(list: Pointer, index: number): Pointer;
  _PyBytes_Size(bytes: Pointer): number;
  _PyBytes_AsString(bytes: Pointer): Pointer;
}
