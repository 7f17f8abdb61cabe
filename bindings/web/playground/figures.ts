// The main figures, which are always in view, and how far each has moved.

import { el, fill } from "./dom.js";
import type { Figures } from "./jobs.js";

const decimals = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const points = (value: number) => value.toLocaleString("en-US", decimals);
const percent = (value: number) => `${points(100 * value)}%`;

export function showFigures(
  list: HTMLElement,
  now: Figures,
  before: Figures | undefined,
  { withOpening, mustScore }: { withOpening: boolean; mustScore: boolean },
): void {
  const figure = (label: string, key: keyof Figures, write: typeof points) => {
    const [value, old] = [now[key] ?? null, before?.[key] ?? null];
    // Where a roll always fits some box, a chance to bust says nothing.
    if (value === null || (write === percent && !now.bust && !before?.bust && !now.turn_bust))
      return undefined;
    const hasMoved = old !== null && write(old) !== write(value);
    const was = el("small", {}, hasMoved && `${value > old ? "▲" : "▼"} from ${write(old)}`);
    return el(
      "div",
      { className: hasMoved ? "changed" : "" },
      el("dt", {}, label),
      el("dd", {}, el("b", {}, write(value)), was),
    );
  };
  fill(
    list,
    figure("Mean throw", "mean", points),
    figure(mustScore ? "Throws that bust" : "Nothing to keep", "bust", percent),
    figure("Mean best turn", "turn_points", points),
    figure("Turns that bust", "turn_bust", percent),
    withOpening && figure("Fail to open", "opening_bust", percent),
  );
}
