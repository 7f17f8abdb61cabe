// Each player's score and, on a card, the boxes.

import type { LegalAction } from "../../js/results.js";
import { type Child, button, el } from "../dom.js";
import type { View } from "./referee-jobs.js";
import { LEVELS, grouped } from "./words.js";

/** The counters of a seat that last the game, or a turn. One that is on or off shows no number. */
export function counters({ rules, situation }: View, seat: number, lastTheGame: boolean): Child[] {
  const shown = rules.pieces.counters.filter((counter) => counter.lasts_the_game === lastTheGame);
  return shown.map(({ name, most }) => {
    const value = situation.counters?.[seat][name];
    if (most > 1) return `${name}: ${value}`;
    return value ? name : el("s", {}, el("span", { className: "unseen" }, "not "), name);
  });
}

export function scoreboard(view: View): HTMLElement {
  const { scores, goal, mover, next, winner, busts } = view.situation;
  const seats = view.participants.map(({ name, strategy }, seat) => {
    const facts = [
      strategy && LEVELS[strategy],
      !!busts?.[seat] && `busts in a row: ${busts[seat]}`,
      ...counters(view, seat, true),
    ];
    return el(
      "li",
      { ariaCurrent: String(seat === (next === "nobody" ? winner : mover)) },
      el("span", {}, name),
      " ",
      el("b", {}, grouped(scores[seat])),
      goal !== undefined &&
        el("progress", { max: goal, value: scores[seat], ariaLabel: `${name}, to the goal` }),
      el(
        "small",
        {},
        ...facts
          .filter(Boolean)
          .flatMap((fact) => [" · ", fact])
          .slice(1),
      ),
    );
  });
  return el("ol", { className: "scores", ariaLabel: "Scores" }, ...seats);
}

/** Each of `fills` is a button in its box. The card comes in halves, to fit a phone's screen. */
export function card(
  view: View,
  fills: LegalAction[],
  take: (action: LegalAction) => void,
): HTMLElement[] {
  const { cards, scores, mover } = view.situation;
  if (!cards) return [];
  const entry = (box: string, seat: number) => {
    const fill = seat === mover ? fills.find((legal) => legal.box === box) : undefined;
    if (!fill) return Object.hasOwn(cards[seat], box) ? grouped(cards[seat][box]) : "";
    return button(grouped(fill.total), () => take(fill), {
      ariaLabel: `Fill ${box} for ${grouped(fill.total)}`,
      className: fill.total ? "" : "nothing",
    });
  };
  const row = (name: string, cells: (HTMLElement | string)[]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell)));
  const rows = view.rules.pieces.boxes.map((box) =>
    row(
      box,
      cards.map((_, seat) => entry(box, seat)),
    ),
  );
  const bonuses = cards.map((own, seat) =>
    Object.values(own).reduce((a, b) => a - b, scores[seat]),
  );
  if (bonuses.some(Boolean)) rows.push(row("bonus", bonuses.map(grouped)));
  const heading = (name: string) => el("th", { scope: "col", title: name }, name);
  const half = (rows: HTMLElement[]) =>
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el("tr", {}, heading("Box"), ...view.participants.map((it) => heading(it.name))),
      ),
      el("tbody", {}, ...rows),
    );
  const middle = Math.floor(view.rules.pieces.boxes.length / 2);
  return [rows.slice(0, middle), rows.slice(middle)].filter((it) => it.length > 0).map(half);
}
