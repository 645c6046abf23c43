/**
 * Links to a demo's state: `#ID@STEP~CHECK?name=value&…`, each part after the ID optional.
 * The check comes before the values, so that a link which was cut short is noticed.
 */

export interface Link {
  id: string;
  step?: number;
  texts: Record<string, string>;
  damaged: boolean;
}

export function toText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** FNV-1a. It names saved code too, so it must never change. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

export function writeLink(id: string, step: number, texts: Record<string, string>): string {
  const query = String(new URLSearchParams(texts));
  const values = query && `~${checksum(query)}?${query}`;
  return `${location.href.split("#")[0]}#${encodeURIComponent(id)}@${step}${values}`;
}

export function readLink(fragment: string): Link | undefined {
  const [, id, rest] = fragment.match(/^#([^@~?]+)([@~?].*)$/s) ?? [];
  if (!id) return;
  const [whole, step, check, values] = rest.match(/^(?:@(\d+))?(?:~(\w+))?(?:\?(.*))?$/s) ?? [];
  const query = new URLSearchParams(values);
  return {
    id: new URLSearchParams(`id=${id}`).get("id")!, // Decodes without ever throwing.
    step: step ? Number(step) : undefined,
    texts: Object.fromEntries(query),
    damaged: !whole || (check !== undefined && check !== checksum(String(query))),
  };
}
