// The main figures, which are always in view, and how far each has moved.

import { el, fill } from "./dom.js";
import type { Analysis, Figures } from "./jobs.js";
import { Solver } from "./solver.js";
import { at, readToml } from "./toml.js";

const decimals = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const points = (value: number) => value.toLocaleString("en-US", decimals);
const percent = (value: number) => `${points(100 * value)}%`;
const opening = (text: string) => at(readToml(text), "turn", "opening") ?? 0;

export class MainFigures {
  /** A turn can take seconds, so the figures of a throw have a worker of their own. */
  private readonly solver = new Solver();
  /** The rules that are open, and whether their analysis has come. */
  private open?: { text: string; isAnalyzed: boolean };
  /** What an analysis found of the rules that these started from. */
  ofBase?: { figures?: Figures };

  constructor(private readonly list: HTMLElement) {}

  /** For rules that start from others. */
  clear(): void {
    this.open = this.ofBase = undefined;
    fill(this.list);
  }

  /** Renews the figures of a throw, unless the analysis comes first. That tells of any failure. */
  async expect(text: string, base: string): Promise<void> {
    if (text === this.open?.text) return;
    this.open = { text, isAnalyzed: false };
    for (const figure of this.list.children) figure.classList.remove("fresh");
    const { result } = await this.solver.run("throwFigures", { text });
    if (!result || this.open.isAnalyzed) return;
    for (const key of Object.keys(result))
      this.list.querySelector(`[data-figure=${key}]`)?.remove();
    this.list.prepend(...this.elements(result, text, base));
  }

  show({ text, figures, before }: Analysis, base: string): void {
    this.open = { text, isAnalyzed: true };
    this.ofBase = { figures: text === base ? figures : before };
    fill(this.list, ...this.elements(figures, text, base));
  }

  private elements(now: Partial<Figures>, text: string, base: string): HTMLElement[] {
    const before = text === base ? undefined : this.ofBase?.figures;
    const figure = (label: string, key: keyof Figures, write: typeof points) => {
      const [value, old] = [now[key] ?? null, before?.[key] ?? null];
      // Where a roll always fits some box, a chance to bust says nothing.
      if (value === null || (write === percent && !now.bust && !before?.bust && !now.turn_bust))
        return [];
      const hasMoved = old !== null && write(old) !== write(value);
      const was = el("small", {}, hasMoved && `${value > old ? "▲" : "▼"} from ${write(old)}`);
      const element = el(
        "div",
        { className: hasMoved ? "fresh changed" : "fresh" },
        el("dt", {}, label),
        el("dd", {}, el("b", {}, write(value)), was),
      );
      element.dataset.figure = key;
      return [element];
    };
    const mustScore = at(readToml(text), "turn", "must_score") !== false;
    return [
      figure("Mean throw", "mean", points),
      figure(mustScore ? "Throws that bust" : "Nothing to keep", "bust", percent),
      figure("Mean best turn", "turn_points", points),
      figure("Turns that bust", "turn_bust", percent),
      opening(text) === opening(base) ? [] : figure("Fail to open", "opening_bust", percent),
    ].flat();
  }
}
