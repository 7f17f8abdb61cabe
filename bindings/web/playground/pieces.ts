// The counters and the kinds of dice that rules have, and dice that are typed with their kinds.

import { pieces } from "../generated/hotdice_web.js";
import { callWasm } from "../js/errors.js";
import { ruleFileName } from "./house.js";

/** As the library's `Pieces`. */
export interface Pieces {
  counters: { name: string; most: number; starts: number[]; lasts_the_game: boolean }[];
  kinds: { name: string; count: number; faces: string[] }[];
  held_matters: boolean;
  boxes: string[];
  box_points: number[][];
  repeat_box: string | null;
  in_order: boolean;
}

export const piecesOf = (text: string): Pieces =>
  JSON.parse(callWasm(() => pieces(ruleFileName(), text)));

/** The kind and the face of a die such as `green:brain`. The kind may be empty. */
export function splitDie(die: string): [kind: string, face: string] {
  const colon = die.lastIndexOf(":");
  return [die.slice(0, Math.max(colon, 0)), die.slice(colon + 1)];
}

/** If every face is a digit, `155` is three dice. */
export function typedDice(text: string, faces?: string[]): string[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  return faces && keyboardFor(faces) === "numeric" ? words.flatMap((word) => [...word]) : words;
}

export const hasKinds = (text: string) => text.includes(":");

/** What dice score depends only on their faces. */
export function withoutKinds(text: string): string {
  const faces = typedDice(text).map((die) => splitDie(die)[1]);
  return hasKinds(text) ? faces.join(" ") : text;
}

/** Each die that can be picked: a face or, from a bag of unlike dice, a kind with a face. */
export function diceToPick(faces: readonly (string | number)[], { kinds }: Pieces): string[] {
  if (kinds.length === 0) return faces.map(String);
  return kinds.flatMap((kind) => kind.faces.map((face) => `${kind.name}:${face}`));
}

/** Digits need nothing between them, so a phone's pad of digits is enough for such dice. */
export function keyboardFor(dice: string[]): "numeric" | "text" {
  return dice.every((die) => /^\d$/.test(die)) ? "numeric" : "text";
}

/** Some roll that is possible. Its faces are equally likely, whatever their weights. */
export function randomRoll(size: number, faces: readonly string[], { kinds }: Pieces): string[] {
  const placeIn = (list: readonly unknown[]) => Math.floor(Math.random() * list.length);
  const bag = kinds.flatMap((kind) => Array<typeof kind>(kind.count).fill(kind));
  const plain = faces.filter((face) => face !== "w");
  return Array.from({ length: size }, () => {
    const kind = bag.splice(placeIn(bag), 1).at(0);
    return kind ? `${kind.name}:${kind.faces[placeIn(kind.faces)]}` : plain[placeIn(plain)];
  });
}
