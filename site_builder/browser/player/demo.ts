/** One demo figure: joins its picture, its transport and its inputs. */

import { say } from "../catalogue.ts";
import type { Output } from "../../bundled/protocol.ts";
import { announce, copy, enable, one, onPress } from "../dom.ts";
import { Practice } from "../practice/practice.ts";
import { Cursor } from "./cursor.ts";
import { connectFullScreen } from "./fullscreen.ts";
import { connectPointer, lendKeys } from "./gestures.ts";
import { type Entry, History } from "./history.ts";
import { nextRun, revealChanges, stepOut } from "./jumps.ts";
import { type Link, toText, writeLink } from "./links.ts";
import { morph, sanitised } from "./morph.ts";
import { Panes } from "./panes.ts";
import type { Place } from "./places.ts";
import { connectPointing, point } from "./pointing.ts";
import { type Answer, Prepared } from "./prepared.ts";
import type { Edit, Failure, Setup } from "./requests.ts";
import { type Drawing, Reruns } from "./reruns.ts";
import { connectSheets } from "./sheets.ts";
import { Timeline } from "./timeline.ts";
import { Transport } from "./transport.ts";
import { connectWidgets, showInputs } from "./widgets.ts";

interface Built extends Setup, Omit<Drawing, "markup"> {
  /** The step to open on, if not the last. */
  step: number | null;
  practice: boolean;
  replay: boolean;
  gestures: string[];
  unlinked: string[];
  answers: Answer[];
}

// A timer, since even a delayed CSS transition makes every quick edit repaint the figure.
const SLOW_MS = 400;
const DAMAGED = say("demo.damaged_link");

export class Demo {
  readonly reruns: Reruns;
  readonly built: Built;
  /** For cells that are tied to this demo. */
  onLine = (_line: number) => {};
  onOutput = (_output: Output) => {};
  onFailure = (_failure: Failure) => {};
  onResume: ((programs: Setup["programs"]) => Promise<void>)[] = [];
  opensAtStart = false;
  /** The place that Python is still bringing back. */
  private resuming?: Place;
  private scene: HTMLElement;
  private builtScene?: string;
  private drawnScene?: string;
  private current?: Timeline;
  private history: History;
  private transport: Transport;
  private panes: Panes;
  private practice?: Practice;
  private cursor?: Cursor;
  private refused = false;
  private slow?: ReturnType<typeof setTimeout>;

  constructor(readonly figure: HTMLElement, programs?: Setup["programs"]) {
    this.built = { programs, ...JSON.parse(one(figure, "script").textContent) };
    this.scene = one(figure, ".scene");
    this.history = new History(this.built.inputs);
    const folder = figure.closest<HTMLElement>("[data-answers]")?.dataset.answers;
    const prepared = new Prepared(this.built.inputs, this.built.answers, folder);
    this.reruns = new Reruns(this.built.demo, this.history, this.built.programs, prepared, this);
    this.transport = new Transport(figure, (step) => this.seek(step));
    this.panes = new Panes(this.scene);
    connectWidgets(figure, this);
    connectPointing(this.scene);
    if (figure.querySelector("[data-do=practise]")) {
      this.practice = new Practice(figure, (step) => this.transport.go(step));
    }
    if (this.built.gestures.length || this.practice) {
      connectPointer(this.scene, this, this.built.gestures.includes("drag"));
      connectSheets(this.scene, this);
      this.cursor = new Cursor(this.scene, this);
    }
    onPress(figure, "undo", () => this.change(() => this.history.undo()));
    onPress(figure, "defaults", () => this.add({ after: this.built.inputs }));
    onPress(figure, "link", (button) => this.copyLink(button));
    onPress(figure, "over", () => this.transport.go(stepOut(this.timeline, 0)));
    onPress(figure, "out", () => this.transport.go(stepOut(this.timeline, 1)));
    this.scene.addEventListener("toggle", () => revealChanges(this.scene), true);
    onPress(figure, "stop", () => this.stop());
    connectFullScreen(figure, this.transport);
    addEventListener("themechange", () => this.current?.paint());
    addEventListener("beforeprint", () => this.finishForPrint());
    if (this.built.step !== null) this.seek(this.built.step);
    if (this.built.practice) this.practise(this.built.step ?? 0);
  }

  /** Made on first use, so that a page of many demos opens quickly. */
  private get timeline(): Timeline {
    this.builtScene ??= this.scene.innerHTML;
    return this.current ??= new Timeline(this.scene, this.built.script, this.built.buffers);
  }

  edit(edit: Edit, open = false) {
    if (edit.kind === "click" && this.practice?.wantsClick) return this.practice.click(edit.key);
    const isGesture = edit.kind === "click" || edit.kind === "drag";
    if (isGesture && !this.built.gestures.includes(edit.kind)) return;
    this.resuming = undefined;
    this.add({ edit, open });
  }

  endEdit(keep: boolean) {
    if (keep) this.history.close(true);
    else this.change(() => this.history.close(false));
  }

  open({ texts, step, damaged }: Link) {
    const defaults = this.built.inputs;
    const hasValues = Object.keys(texts).length > 0;
    if (damaged || (hasValues && !this.figure.hasAttribute("data-live"))) {
      this.add({ after: defaults });
      this.warn(DAMAGED);
    } else if (hasValues) this.add({ before: defaults, edit: { kind: "link", texts }, step });
    else if (this.history.last.after !== defaults) this.add({ after: defaults, step });
    else {
      this.transport.pause();
      if (this.practice?.isOn) this.practise(step ?? 0);
      else this.seek(step ?? this.timeline.script.cover);
    }
  }

  /** The line of its cell that is marked; 0 if none is. */
  get line(): number {
    return Number(this.scene.querySelector("[data-line]")?.getAttribute("data-line") ?? 0);
  }

  goToLine(line: number) {
    const step = nextRun(this.timeline, line);
    if (step >= 0) this.transport.go(step);
    else announce(say("trace.never_runs", { line }));
  }

  stop() {
    if (this.figure.getAttribute("aria-busy") === "true") this.warn(say("stopped"));
    this.reruns.stop();
  }

  /** Nothing while a link is still being opened, since the address holds that. */
  place(): Place | undefined {
    const { inputs, entries } = this.history.pending(), { built, transport } = this;
    if (this.resuming || entries[0]?.before) return this.resuming;
    const texts = this.changedInputs(), { drawn } = this.reruns;
    const own = built.unlinked.filter((name) => inputs[name] !== built.inputs[name]);
    const isOpening = transport.step === (built.step ?? built.script.cover);
    return {
      texts,
      files: Object.fromEntries(own.map((name) => [name, inputs[name]])),
      programs: sourcesOf(drawn) === sourcesOf(built.programs) ? undefined : drawn,
      step: isOpening && inputs === built.inputs ? undefined : transport.step,
      speed: transport.speed.value,
      practice: this.practice?.isOn,
    };
  }

  async resume(place?: Place) {
    if (!place) return;
    const { texts, files, programs, step, speed, practice } = this.resuming = place;
    if (!practice) this.practice?.turn(false);
    this.transport.speed.value = speed;
    if (Object.keys({ ...texts, ...files }).length && this.figure.hasAttribute("data-live")) {
      this.add({ before: { ...this.built.inputs, ...files }, edit: { kind: "link", texts }, step });
      await this.reruns.finished();
    }
    if (programs) await Promise.all(this.onResume.map((rerun) => rerun(programs)));
    const at = step ?? this.built.step ?? this.built.script.cover;
    if (this.resuming && practice) this.practise(at);
    else if (this.resuming && (step !== undefined || this.built.practice)) this.transport.go(at);
    if (!files) this.warn(say("demo.file_lost"));
    this.resuming = undefined;
  }

  draw(drawing?: Drawing) {
    this.transport.pause();
    const before = this.current;
    this.builtScene ??= this.scene.innerHTML;
    const oldScene = this.drawnScene ?? this.builtScene;
    morph(this.scene, this.drawnScene = drawing?.markup ?? this.builtScene);
    const { script, buffers } = drawing ?? this.built;
    this.current = new Timeline(this.scene, script, buffers);
    one(this.figure, ".narration").dataset.longest = script.sentences
      .reduce((longest, [, text]) => text.length > longest.length ? text : longest, "");
    const { step, edit } = this.history.last;
    const isUnchanged = edit?.kind !== "link" && before?.isLike(this.current) &&
      this.areAlike(oldScene, this.drawnScene);
    const opening = this.opensAtStart ? 1 : script.cover;
    const stays = isUnchanged ? before!.step : undefined;
    if (this.practice?.isOn) this.practise(step ?? stays ?? 0);
    else this.seek(step ?? stays ?? (drawing ? null : this.built.step) ?? opening);
    if (this.built.replay && !this.practice?.isOn && edit && (step ?? stays) === undefined) {
      this.transport.replay();
    }
    this.cursor?.describe();
  }

  refuse(failure: Failure, fromLink: boolean) {
    this.refused = true;
    const { file, line } = failure.frames.at(-1) ?? {};
    const isBug = file && !failure.input;
    const place = isBug && say("failure.place", { place: file.split("/").at(-1)!, line: line! });
    const message = place ? `${failure.message} (${place})` : failure.message;
    this.warn(fromLink ? `${DAMAGED} ${message}` : message);
    this.onFailure(failure);
  }

  warn(message: string) {
    one(this.figure, ".warning").textContent = message;
  }

  setBusy(busy: boolean) {
    this.figure.setAttribute("aria-busy", String(busy));
    if (busy) this.slow ||= setTimeout(() => this.figure.classList.add("slow"), SLOW_MS);
    else {
      clearTimeout(this.slow);
      this.slow = undefined;
      this.figure.classList.remove("slow");
    }
    const { inputs } = this.history.pending();
    if (!busy) showInputs(this.figure, inputs, this.refused);
    enable(this.figure, "undo", this.history.canUndo);
    enable(this.figure, "defaults", this.history.last.after !== this.built.inputs);
  }

  /** The built scene is spelt as the browser spells it, so only its nodes can be compared. */
  private areAlike(a: string, b: string): boolean {
    return [a, b].includes(this.builtScene!) ? sanitised(a).isEqualNode(sanitised(b)) : a === b;
  }

  /** Start practising at a step, with every later question open. */
  private practise(step: number) {
    this.practice!.turn(true);
    this.timeline.seek(Math.min(step, this.timeline.script.steps));
    this.seek(step);
  }

  private finishForPrint() {
    if (!this.current || this.practice?.isOn) return;
    const { step } = this.current;
    this.transport.pause();
    this.seek(this.current.script.cover);
    addEventListener("afterprint", () => this.seek(step), { once: true });
  }

  private add(entry: Entry) {
    this.change(() => this.history.add(entry));
  }

  private change(alterHistory: () => void) {
    this.transport.pause();
    this.refused = false;
    this.warn("");
    alterHistory();
    this.reruns.update();
    this.setBusy(true);
  }

  private seek(step: number) {
    const { timeline } = this, { steps } = timeline.script;
    const allowed = this.practice?.limit(timeline, step) ?? step;
    timeline.seek(Math.max(0, Math.min(allowed, steps)));
    this.practice?.show(timeline);
    const question = this.practice?.question;
    if (question) this.transport.pause();
    if (this.practice) lendKeys(this.scene, this.practice.wantsClick);
    point(this.scene, null);
    this.panes.refresh();
    this.transport.show(timeline.step, steps);
    // A question that comes before step 0 would be answered by that step's sentence.
    one(this.figure, "[role=status]").textContent = question?.before === 0 ? "" : timeline.sentence;
    this.onLine(this.line);
    revealChanges(this.scene);
  }

  /** The inputs that differ from the author's, as a link spells them. */
  private changedInputs(): Record<string, string> {
    const { inputs: defaults, unlinked } = this.built;
    const spelt = (name: string, value: unknown) =>
      typeof defaults[name] === "string" ? toText(value) : JSON.stringify(value);
    const changed = Object.entries(this.history.pending().inputs)
      .map(([name, value]) => [name, spelt(name, value)])
      .filter(([name, text]) => !unlinked.includes(name) && text !== spelt(name, defaults[name]));
    return Object.fromEntries(changed);
  }

  private async copyLink(button: HTMLElement) {
    if (this.history.pending().entries.length) await this.reruns.update();
    const { inputs } = this.history.pending(), { programs, unlinked } = this.built;
    const ownFile = unlinked.some((name) => inputs[name] !== this.built.inputs[name]);
    if (ownFile || sourcesOf(this.reruns.drawn) !== sourcesOf(programs)) {
      this.warn(say("demo.partial_link"));
    }
    copy(button, writeLink(this.figure.id, this.timeline.step, this.changedInputs()));
  }
}

function sourcesOf(programs: Setup["programs"]): string {
  return JSON.stringify(Object.values(programs).flat().map(({ source }) => source));
}
