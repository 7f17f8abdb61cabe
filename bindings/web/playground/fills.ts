// What a roll scores on the card that was entered, with its jokers and without its filled boxes.

import type { Advice } from "../js/results.js";
import { el } from "./dom.js";
import { grouped } from "./play/words.js";

export type Fill = Pick<Advice, "points" | "total"> & { box: string };

/** Each box that may be filled now, with the one of most points first. */
export function fillsAmong(options: Advice[]): Fill[] {
  const all = options.flatMap(({ action, box, points, total }) =>
    action === "score" && box !== null ? [{ box, points, total }] : [],
  );
  all.sort((a, b) => b.points - a.points);
  return all.filter((fill, place) => all.findIndex((it) => it.box === fill.box) === place);
}

export function fillsInWords(roll: string, [most, ...others]: Fill[]): HTMLElement[] {
  const inWords = ({ box, points, total }: Fill) =>
    `${grouped(points)} in ${box}${total === points ? "" : ` (${grouped(total)} in all)`}`;
  const paying = others.filter((fill) => fill.points !== 0 || fill.total !== 0);
  const rest = [
    ...paying.map(inWords),
    ...(paying.length < others.length ? ["0 in any other box that it may fill"] : []),
  ];
  return [
    el("h3", {}, "On your card"),
    el("p", {}, `${roll} scores ${inWords(most)}.`),
    ...(rest.length > 0 ? [el("p", { className: "note" }, `Or else ${rest.join(", ")}.`)] : []),
  ];
}
