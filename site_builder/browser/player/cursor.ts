/** The keyboard's pointer: a picture is one tab stop, in which arrows move a ring. */

import { say } from "../catalogue.ts";
import { all, announce, create } from "../dom.ts";
import { inPicture, keyOf, PICTURE, type Point } from "./gestures.ts";
import { point } from "./pointing.ts";
import type { Editing } from "./widgets.ts";

const ARROWS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

export class Cursor {
  private ring = create("div", { className: "cursor", hidden: true });
  private picture?: SVGSVGElement;
  private at: Point = [0, 0];
  /** What is being dragged, which may not have been redrawn under the ring yet. */
  private held?: { key: unknown };

  constructor(private scene: HTMLElement, private demo: Editing) {
    scene.after(this.ring);
    scene.addEventListener("focusin", ({ target }) => {
      if ((target as Element).matches(`${PICTURE}:focus-visible`)) this.enter(target!);
    });
    scene.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
      this.ring.hidden = true;
      this.picture = (target as Element).closest<SVGSVGElement>(PICTURE) ?? undefined;
      const box = (target as Element).closest("[data-key]")?.getBoundingClientRect();
      const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [clientX, clientY];
      if (this.picture) this.at = inPicture(this.picture, x, y);
    });
    scene.addEventListener("focusout", () => this.ring.hidden = true);
    scene.addEventListener("keydown", (event) => {
      const wanted = event.key in ARROWS || event.key === "Enter" || event.key === " ";
      if (!wanted || event.altKey || !(event.target as Element).matches(PICTURE)) return;
      event.preventDefault();
      if (this.ring.hidden) this.enter(event.target!);
      this.press(event);
    });
  }

  /** Say what is under the ring, for instance after it has changed. */
  describe(help = "") {
    if (this.ring.hidden) return;
    const under = this.under();
    point(this.scene, under[0] ?? null);
    const label = under.find((mark) => mark.hasAttribute("data-label"))?.getAttribute("data-label");
    const [x, y] = this.at.map(Math.round);
    announce(`${label ?? say("picture.at", { x, y })}. ${help}`);
  }

  private enter(target: EventTarget) {
    if (target !== this.picture) {
      this.picture = target as SVGSVGElement;
      const { width, height } = this.picture.viewBox.baseVal;
      this.at = this.stops()[0] ?? [width / 2, height / 2];
    }
    this.moveTo(this.at);
    this.describe(say("picture.keys"));
  }

  private press({ key: pressed, shiftKey, ctrlKey, metaKey }: KeyboardEvent) {
    const from = this.at, direction = ARROWS[pressed];
    const { key } = this.held ?? { key: keyOf(this.under()[0] ?? null) };
    this.held = direction && shiftKey ? { key } : undefined;
    if (!direction) return this.demo.edit({ kind: "click", path: [from], key });
    const stops = shiftKey || ctrlKey || metaKey ? [] : this.stops();
    this.moveTo(stops.length ? nearest(from, direction, stops) : this.nudged(direction));
    if (shiftKey) this.demo.edit({ kind: "drag", path: [from, this.at], key });
    else this.describe();
  }

  private stops(): Point[] {
    const picture = this.picture!;
    const marks = all(
      picture,
      picture.querySelector("[data-label]") ? "[data-label]" : "[data-key]",
    );
    return marks.map((mark) => mark.getBoundingClientRect()).filter((box) => box.width)
      .map((box) => inPicture(picture, box.x + box.width / 2, box.y + box.height / 2));
  }

  private nudged([across, down]: Point): Point {
    const nudge = Number(this.picture!.dataset.nudge);
    const { width, height } = this.picture!.viewBox.baseVal;
    const x = this.at[0] + across * nudge, y = this.at[1] + down * nudge;
    return x >= 0 && x < width && y >= 0 && y < height ? [x, y] : this.at;
  }

  private onScreen(): DOMPoint {
    return new DOMPoint(...this.at).matrixTransform(this.picture!.getScreenCTM()!);
  }

  private under(): Element[] {
    const { x, y } = this.onScreen();
    return document.elementsFromPoint(x, y).flatMap((hit) => hit.closest("[data-key]") ?? []);
  }

  private moveTo(at: Point) {
    this.at = at;
    this.ring.hidden = false;
    const { x, y } = this.onScreen(), frame = this.ring.offsetParent!.getBoundingClientRect();
    Object.assign(this.ring.style, { left: `${x - frame.x}px`, top: `${y - frame.y}px` });
    this.ring.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

/** The closest stop in a direction, where straying sideways counts double. */
function nearest(from: Point, [across, down]: Point, stops: Point[]): Point {
  let best = from, least = Infinity;
  for (const stop of stops) {
    const x = stop[0] - from[0], y = stop[1] - from[1];
    const ahead = x * across + y * down, cost = ahead + 2 * Math.abs(x * down + y * across);
    if (ahead > 1 && cost < least) [best, least] = [stop, cost];
  }
  return best;
}
