// A worker that can reach neither the page, nor its storage, nor the network.
//
// A data: URL gives the worker an origin of its own, so no storage. It inherits the security policy
// of the document that made it, so no network. That document is a hidden frame, which leaves the
// page itself free to show the author's images, embeds and scripts.

const POLICY = "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; " +
  "worker-src data:; connect-src data:";

export type Spawn = (base64Source: string) => Worker;

export function openSandbox(): Promise<Spawn> {
  const frame = document.createElement("iframe");
  frame.style.display = "none";
  frame.title = "Python";
  return new Promise((resolve) => {
    // A blank frame is ready at once, where one with a `srcdoc` waits for a navigation.
    frame.onload = () => {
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
