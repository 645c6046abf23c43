import { say } from "../catalogue.ts";
import { create } from "../dom.ts";

/** Say in `place` that a script is missing. */
export function offerRetry(place: Element, message: string, retry: () => void) {
  place.replaceChildren(`${message} `, create("button", { onclick: retry }, say("retry")));
}

/** Run a classic script: the one way to load a file that also works on a page opened from disk. */
export function loadScript(url: string): Promise<void> {
  const script = document.createElement("script");
  return new Promise<void>((resolve, reject) => {
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`Could not load ${url}`));
    script.src = url;
    document.head.append(script);
  }).finally(() => script.remove());
}
