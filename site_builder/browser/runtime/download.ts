/** Gets the base64 that one part holds. */

import { loadScript } from "./scripts.ts";

declare global {
  var pythonParts: Record<string, string>;
}

interface Watch {
  signal: AbortSignal;
  onProgress(bytes: number): void;
}

/** Nothing if it cannot be had. */
export function download(url: string, id: string, watch: Watch): Promise<string | undefined> {
  // With no origin, only a script will load. Else a fetch is better: it can be watched and ended.
  const way = location.protocol === "file:" || origin === "null" ? byScript : byFetch;
  return way(url, id, watch).catch(() => undefined);
}

async function byScript(url: string, id: string, { signal, onProgress }: Watch) {
  const ended = new Promise((_, reject) => signal.addEventListener("abort", reject));
  await Promise.race([loadScript(url), ended]);
  const data = globalThis.pythonParts?.[id];
  onProgress(data?.length ?? 0);
  return data;
}

async function byFetch(url: string, id: string, { signal, onProgress }: Watch) {
  const response = await fetch(url, { signal });
  const counted = new TransformStream({
    transform(chunk, controller) {
      onProgress(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const [, name, , data] = (await new Response(response.body!.pipeThrough(counted)).text())
    .split('"');
  return name === id ? data : undefined;
}
