// A worker that can reach neither the page, nor its storage, nor the network.
//
// A data: URL gives the worker an origin of its own, so no storage. It inherits the security policy
// of the document that made it, so no network. That document is a hidden frame, which leaves the
// page itself free to show the author's images, embeds and scripts.

const POLICY = "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; " +
  "worker-src data:; connect-src data:";

const PATIENCE_MS = [400, 1000, 3000];

/** Gives a worker once it has sent its first message. */
export type Spawn = (base64Source: string) => Promise<Worker>;

/**
 * Chromium loses about one in a hundred workers in a new frame. So one that fails, or stays silent,
 * gets a rival.
 */
function firstToSpeak(make: () => Worker): Promise<Worker> {
  const workers: Worker[] = [];
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Worker>((resolve, reject) => {
    function end(winner?: Worker) {
      clearTimeout(timer);
      for (const worker of workers) {
        worker.onmessage = worker.onerror = null;
        if (worker !== winner) worker.terminate();
      }
      if (winner) resolve(winner);
      else reject(new Error("No worker starts"));
    }
    function enter() {
      const patience = PATIENCE_MS.at(workers.length), worker = make();
      clearTimeout(timer);
      if (patience) timer = setTimeout(enter, patience);
      workers.push(worker);
      worker.onmessage = () => end(worker);
      worker.onerror = () => {
        if (worker !== workers.at(-1)) return;
        if (patience) enter();
        else end();
      };
    }
    enter();
  });
}

export function openSandbox(): Promise<Spawn> {
  const frame = document.createElement("iframe");
  frame.style.display = "none";
  frame.title = "Python";
  return new Promise((resolve, reject) => {
    // A blank frame is ready at once, where one with a `srcdoc` waits for a navigation.
    frame.onload = () => {
      // In a sandboxed frame, each new frame has an origin of its own.
      if (!frame.contentDocument) return reject(new Error("The frame is out of reach"));
      const inside = frame.contentWindow as unknown as typeof globalThis;
      const policy = inside.document.createElement("meta");
      policy.httpEquiv = "Content-Security-Policy";
      policy.content = POLICY;
      inside.document.head.append(policy);
      resolve((source) =>
        firstToSpeak(() =>
          new inside.Worker(`data:text/javascript;base64,${source}`, { type: "module" })
        )
      );
    };
    // Making a frame is slow enough to keep out of the click that started Python.
    setTimeout(() => document.body.append(frame));
  });
}
