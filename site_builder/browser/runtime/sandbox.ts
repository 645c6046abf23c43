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
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  return new Promise((resolve) => {
    frame.onload = () => {
      const inside = frame.contentWindow as unknown as typeof globalThis;
      resolve((source) =>
        new inside.Worker(`data:text/javascript;base64,${source}`, { type: "module" })
      );
    };
    document.body.append(frame);
  });
}
