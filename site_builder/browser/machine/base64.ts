// `Uint8Array.fromBase64` is much the quickest way, but only recent browsers have it.

import type { Bytes } from "./boot.ts";

type Recent = { fromBase64?(text: string): Bytes };

export function fromBase64(text: string): Bytes {
  const quickly = (Uint8Array as Recent).fromBase64?.(text);
  if (quickly) return quickly;
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
