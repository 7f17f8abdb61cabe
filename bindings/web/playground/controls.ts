// The rules as a form, for visitors who would rather not edit the file.

import { addCombination } from "./add-combination.js";
import {
  adding,
  combosOf,
  countingParams,
  describe,
  findCombo,
  hasTooManyRows,
  nameOf,
  paramsOf,
  puttingBack,
  removing,
  stepOfScores,
  usualFormulas,
} from "./combos.js";
import { Counters } from "./counters.js";
import { type Child, button, el, fill } from "./dom.js";
import { type Field, field } from "./fields.js";
import { Form, removedRow, row } from "./form.js";
import { handRows } from "./hand.js";
import type { Analysis } from "./jobs.js";
import { SETTINGS, type Setting, changing, facesOf } from "./settings.js";
import { type Edit, type Path, type Value, at, has } from "./toml.js";
import { Triggers } from "./triggers.js";

const LEAD = "Change any number to make a house rule. The results follow at once.";
const MECHANISMS =
  "A counter is a number that a turn or a player carries. A trigger is something that happens at a moment of a turn.";
const UNREADABLE = "The controls come back once the mistake in the rule file is mended.";
const TOO_MANY = "These rules are too many for controls. Change them under “Rule file”.";
const OUTPAID = "No best score uses this, as other combinations pay at least as much.";
const A_NUMBER = { hint: "A number that formulas may use" };
const A_COUNT = { hint: "A count, such as the uses of a badge", step: 1 };
const MILLISECONDS_BETWEEN_TAPS = 500;
const PIXELS_BETWEEN_TAPS = 20;

export class Controls {
  private readonly form: Form;
  private readonly counters: Counters;
  private readonly triggers: Triggers;
  private step = 1;
  private readonly hand = el("div");
  private readonly list = el("div");
  private readonly settings = el("div");
  private readonly adder = addCombination((combo) => this.add(combo));

  constructor(
    private readonly panel: HTMLElement,
    edit: (edits: Edit[], typed: boolean) => void,
  ) {
    this.form = new Form(edit);
    this.counters = new Counters(this.form);
    this.triggers = new Triggers(this.form);
    ignoreSecondTaps(this.list);
  }

  private get file(): Value | undefined {
    return this.form.file;
  }

  private get base(): Value | undefined {
    return this.form.base;
  }

  show(text: string, base: string): void {
    this.form.read(text, base);
    if (!this.file) return fill(this.panel, el("p", {}, UNREADABLE));
    if ([this.file, this.base].some(hasTooManyRows)) return fill(this.panel, el("p", {}, TOO_MANY));
    if (!this.list.isConnected) {
      const scoring = [el("h2", {}, "What scores"), this.list, this.adder.element];
      const play = [el("h2", {}, "How it is played"), this.hand, this.settings];
      const mechanisms = [
        el("h2", {}, "Counters and triggers"),
        el("p", { className: "note" }, MECHANISMS),
        this.counters.element,
        this.triggers.element,
      ];
      fill(this.panel, el("p", { className: "note" }, LEAD), ...scoring, ...play, ...mechanisms);
    }
    this.step = stepOfScores(this.base);
    const combos = combosOf(this.file).map((combo, place) => this.combo(combo, place));
    const settings = SETTINGS.filter((it) => it.needs.every((path) => has(this.file, ...path)));
    this.form.refill(this.list, [...combos, ...this.params(), ...this.removed()]);
    this.form.refill(
      this.settings,
      settings.map((it) => this.setting(it)),
    );
    this.form.refill(this.hand, handRows(this.form));
    this.counters.show();
    this.triggers.show();
  }

  /** Adds what only the library knows: the dice, and which combinations are never taken. */
  annotate(analysis: Analysis): void {
    const [names, hasTurn] = [combosOf(this.file).map(nameOf), has(this.file, "turn")];
    this.adder.offer(analysis, { names, hasTurn, step: this.step });
    this.list.querySelectorAll(".outpaid").forEach((it) => it.remove());
    // On a card, any box may have to be taken. Where a keep is one combination, a poor one may be best.
    const isAnyOfUse = has(this.file, "card") || (hasTurn && at(this.file, "pick") === "one");
    for (const name of isAnyOfUse ? [] : analysis.outpaid) {
      const place = names.indexOf(name);
      if (at(this.file, "combo", place, "effect")) continue;
      this.list.children[place]?.append(el("small", { className: "outpaid" }, OUTPAID));
    }
  }

  private combo(combo: Value, place: number): HTMLElement {
    const [label, hint, score] = [nameOf(combo), describe(combo), at(combo, "score")];
    const first = findCombo(this.base, label);
    const words = { className: "remove", ariaLabel: `Remove ${label}`, title: "Remove" };
    const remove = button("×", () => this.remove(place), words);
    if (score === undefined) {
      const mark = !first && el("span", { className: "was" }, "new");
      return row(!first, el("div", {}, label, " ", mark, el("small", {}, hint)), remove);
    }
    if (paramsOf(this.file).includes(String(score)))
      return this.param(String(score), { label, hint }, remove);
    const editing = this.editing(["combo", place, "score"]);
    const formulas = usualFormulas(combo, this.step);
    return field(
      {
        label,
        hint,
        takes: "formula",
        formulas,
        value: score,
        first: at(first, "score"),
        ...editing,
      },
      remove,
    );
  }

  /** Those that are not the whole score of some combination. */
  private params(): HTMLElement[] {
    const scores = combosOf(this.file).map((it) => at(it, "score"));
    const others = paramsOf(this.file).filter((name) => !scores.includes(name));
    const counting = countingParams(this.file);
    return others.map((name) =>
      this.param(name, { label: name, ...(counting.includes(name) ? A_COUNT : A_NUMBER) }),
    );
  }

  private param(
    name: string,
    words: Pick<Field, "label" | "hint"> & { step?: number },
    ...more: Child[]
  ): HTMLElement {
    const path = ["params", name];
    const [value, first] = [at(this.file, ...path) ?? 0, at(this.base, ...path)];
    return field({ ...this.editing(path), ...words, value, first }, ...more);
  }

  private removed(): HTMLElement[] {
    const removed = combosOf(this.base).filter((it) => !findCombo(this.file, nameOf(it)));
    return removed.map((combo) => removedRow(nameOf(combo), () => this.putBack(combo)));
  }

  private setting({ path, absent, step, isMoot, isOfFaces, ...words }: Setting): HTMLElement {
    const [value, first] = [this.file, this.base].map((it) => at(it, ...path) ?? absent);
    const row = field({
      ...words,
      faces: isOfFaces && [...new Set([facesOf(this.file), value].flat())],
      value,
      first,
      ...this.editing(path),
      step: step?.(this.step) ?? this.step,
    });
    row.hidden = isMoot?.(this.file) ?? false;
    return row;
  }

  private editing(path: Path): Pick<Field, "change" | "step"> {
    const change = this.form.changing((json) => changing(path, json, this.file, this.base));
    return { change, step: this.step };
  }

  private add(combo: Value): void {
    const first = findCombo(this.base, nameOf(combo));
    if (JSON.stringify(first) === JSON.stringify(combo)) return this.putBack(combo);
    this.form.edit([adding(this.file, combo)], false);
    this.focusCombo(Infinity);
  }

  private putBack(combo: Value): void {
    this.form.edit(puttingBack(this.file, combo, this.form.baseText), false);
    this.focusCombo(combosOf(this.file).map(nameOf).indexOf(nameOf(combo)));
  }

  private remove(place: number): void {
    this.form.edit(removing(this.file, place), false);
    this.focusCombo(place);
  }

  /** The button that had the focus is gone. */
  private focusCombo(place: number): void {
    const row = this.list.children[Math.min(place, combosOf(this.file).length - 1)];
    row?.querySelector<HTMLElement>(".remove")?.focus();
  }
}

/** A tap that removes or restores a row brings another button under the finger. */
function ignoreSecondTaps(list: HTMLElement): void {
  let last: MouseEvent | undefined;
  const onClick = (event: MouseEvent) => {
    const isSecond =
      last !== undefined &&
      event.detail > 0 &&
      event.timeStamp - last.timeStamp < MILLISECONDS_BETWEEN_TAPS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS_BETWEEN_TAPS;
    if (isSecond) event.stopPropagation();
    else last = (event.target as Element).matches(".remove, .put-back") ? event : undefined;
  };
  list.addEventListener("click", onClick, { capture: true });
}
