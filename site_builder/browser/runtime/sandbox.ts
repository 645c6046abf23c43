// A worker that can reach neither the page, nor its storage, nor the network.
//
// A data: URL gives the worker an origin of its own, so no storage. It inherits the security policy
// of the document that made it, so no network. That document is a hidden frame, which leaves the
// page itself free to show the author's images, embeds and scripts.

const POLICY = "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; " +
  "worker-src data:; connect-src data:";

export type Spawn = (base64Source: string) => Worker;

export async function openSandbox(): Promise<Spawn> {
  const spawn = await openFrame();
  // Chromium loses about one in a hundred workers that are made in a frame so new. Once one has
  // started, later ones do. If none does, the real worker's failure tells the reader.
  for (const patience of [400, 1000, 3000]) if (await startsWorkers(spawn, patience)) break;
  return spawn;
}

function startsWorkers(spawn: Spawn, milliseconds: number): Promise<boolean> {
  const probe = spawn(btoa("postMessage(0)"));
  return new Promise<boolean>((resolve) => {
    probe.onmessage = () => resolve(true);
    probe.onerror = () => resolve(false);
    setTimeout(resolve, milliseconds, false);
  }).finally(() => probe.terminate());
}

function openFrame(): Promise<Spawn> {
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
        new inside.Worker(`data:text/javascript;base64,${source}`, { type: "module" })
      );
    };
    // Making a frame is slow enough to keep out of the click that started Python.
    setTimeout(() => document.body.append(frame));
  });
}
