// A worker that can reach neither the page, nor its storage, nor the network.
//
// A data: URL gives the worker an origin of its own, so no storage. It inherits the security policy
// of the document that made it, so no network. That document is a hidden frame, which leaves the
// page itself free to show the author's images, embeds and scripts.

const POLICY = "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; " +
  "worker-src data:; connect-src data:";

const RETRY_AFTER_MS = [400, 1400, 4400];

/** Gives a worker once it has sent its first message. */
export type Spawn = (base64Source: string) => Promise<Worker>;

/** Chromium loses about one in a hundred workers in a new frame. So a silent one gets rivals. */
function firstToSpeak(make: () => Worker): Promise<Worker> {
  const rivals = new Set<Worker>();
  let timers: ReturnType<typeof setTimeout>[] = [];
  return new Promise<Worker>((resolve, reject) => {
    function enter() {
      const worker = make();
      rivals.add(worker);
      worker.onmessage = () => {
        rivals.delete(worker);
        resolve(worker);
      };
      worker.onerror = reject;
    }
    enter();
    timers = RETRY_AFTER_MS.map((delay) => setTimeout(enter, delay));
  }).finally(() => {
    timers.forEach(clearTimeout);
    for (const worker of rivals) worker.terminate();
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
