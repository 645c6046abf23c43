/** Gets the base64 that one part holds. */

import { loadScript } from "./scripts.ts";

declare global {
  var pythonParts: Record<string, string>;
}

interface Watch {
  signal: AbortSignal;
  onProgress(): void;
}

/** With no origin, only a script will load. Else a fetch is better: it can be watched and ended. */
export async function download(url: string, id: string, { signal, onProgress }: Watch) {
  if (location.protocol === "file:" || origin === "null") {
    await loadScript(url);
    return globalThis.pythonParts?.[id];
  }
  const response = await fetch(url, { signal });
  const counted = new TransformStream({
    transform(chunk, controller) {
      onProgress();
      controller.enqueue(chunk);
    },
  });
  const [, name, , data] = (await new Response(response.body!.pipeThrough(counted)).text())
    .split('"');
  return name === id ? data : undefined;
}
