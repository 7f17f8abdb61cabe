// Figures and actions, as the Play tab writes them.

import type { LegalAction } from "../../js/results.js";
import { die } from "../dice.js";
import { type Child, el } from "../dom.js";
import { typedDice } from "../pieces.js";
import { FOR_POINTS, GREEDY } from "./adviser-jobs.js";
import type { View } from "./referee-jobs.js";

/** The strengths that the computer is offered at. */
export const LEVELS: Record<string, string> = {
  easy: "easy",
  medium: "medium",
  hard: "hard",
  optimal: "strongest",
  [FOR_POINTS]: "for points",
  [GREEDY]: "greedy",
};

export const grouped = (points: number) => points.toLocaleString("en-US");
export const diceCount = (count: number) => `${count} ${count === 1 ? "die" : "dice"}`;
export const isARace = ({ situation }: View) => situation.goal !== undefined;
export const moverOf = ({ participants, situation }: View) => participants[situation.mover];

/** A value of the solved game. */
export const worth = (value: number, view: View) =>
  isARace(view) ? `${(100 * value).toFixed(2)}%` : value.toFixed(2);

const drawn = (dice: string) =>
  el("span", { className: "dice" }, ...typedDice(dice).flatMap((face) => [die(face), " "]));

/** How an action ends, and what then stands. */
export function ending(legal: LegalAction): [deed: string, detail?: string] {
  const [total, dice] = [grouped(legal.total), legal.hand_names || diceCount(legal.left)];
  const left = legal.hand_names || legal.left;
  if (legal.offer !== undefined)
    return legal.offer ? ["Take the offer", `${total} at stake, ${dice}`] : ["Start afresh"];
  if (legal.box !== undefined) return [`Fill ${legal.box}`, total];
  switch (legal.action) {
    case "bank":
      return [`Bank ${total}`];
    case "score":
      return [`Score ${total}`];
    case "throw":
      return ["Throw on", `${total} at stake${left ? `, ${left} left` : ""}`];
    case "reroll":
      return [`Re-roll ${dice}`];
    case "bust":
      return ["End the turn", "as a bust"];
    case "win":
      return ["Win the game"];
  }
}

/** Whether it matters to an action which dice are set aside. */
export const keepsDice = ({ action, offer, box }: LegalAction) =>
  action !== "score" && offer === undefined && box === undefined;

/** Whether some actions differ in the dice that they set aside. */
export const keepsDiffer = (actions: LegalAction[]) =>
  new Set(actions.filter(keepsDice).map((legal) => legal.keep)).size > 1;

/** All of an action, with its dice drawn. */
export function inFull(legal: LegalAction, withKeep: boolean): Child[] {
  const { triggers, picked, keep, action } = legal;
  const [deed, detail] = ending(legal);
  const parts: Child[][] = [];
  if (triggers)
    parts.push([`Use ${triggers.join(", ")}`, picked && " on ", picked && drawn(picked)]);
  if (withKeep && keep && keepsDice(legal))
    parts.push([action === "reroll" ? "Hold " : "Keep ", drawn(keep)]);
  parts.push([el("b", {}, deed), detail && el("small", {}, ` ${detail}`)]);
  return parts.flatMap((part) => [el("span", {}, ...part), " "]);
}
