// Many situations at once, with a column for each keyword of `advise`.

import { BatchHandle, type SolvedHandle } from "../generated/hotdice_web.js";
import { isOptions } from "./ask.js";
import { plain } from "./call.js";
import { callWasm, wrongKeyword } from "./errors.js";
import type { Dice } from "./values.js";

/** A number for each situation, in a typed array or a plain one, or else one number for all. */
export type Column = ArrayLike<number> | number;

/** The keywords of `advise`, each with its value in every situation of a batch. */
export interface Situations {
  /** The dice on the table. Where there are none, and no `left`, a whole hand is to be thrown. */
  roll?: readonly Dice[];
  /** The dice that have left the hand. */
  held?: readonly Dice[];
  /** The turn total before the roll. */
  total?: Column;
  /** With no roll, how many dice there are to throw. */
  left?: Column;
  /** The mover's score and the opponent's, which a race needs. */
  scores?: readonly [mine: Column, theirs: Column];
  /** Their busts in a row. */
  busts?: readonly [mine: Column, theirs: Column];
  /** The mover's seat, 1 or 2, under rules that finish the round. */
  seat?: Column;
  /** The re-rolls made so far in the turn. */
  rerolls?: Column;
  /** Under piggybacking, how many dice are offered. */
  offer?: Column;
  /** The value of each counter, by its name. */
  counter?: Readonly<Record<string, Column>>;
  /** The points in each box of a card, by its name. `NaN` leaves it open. */
  card?: Readonly<Record<string, Column>>;
  /** The repeats for which the card has been paid. */
  repeats?: Column;
}

const SINGLE = ["left", "offer", "repeats", "rerolls", "seat", "total"];
const PAIRS = ["busts", "scores"];
const NAMED = ["card", "counter"];
const DICE = ["held", "roll"];

type Named = [keyword: string, part: string, column: unknown];

/** @internal */
export function valuesOf(solved: SolvedHandle, situations: Situations): Float64Array {
  if (!isOptions(situations)) throw wrongKeyword("situations", "expected an object of columns");
  const given = Object.entries(situations).filter(([, column]) => column !== undefined);
  const columns = given.flatMap(([keyword, value]) => columnsOf(keyword, value));
  const length = commonLength(columns);
  const dice = (keyword: "roll" | "held") =>
    Array.from(situations[keyword] ?? [], (dice) => JSON.stringify(plain(keyword, dice)));
  const ofNumbers = columns
    .filter(([keyword]) => !DICE.includes(keyword))
    .map(([keyword, part, column]) => [keyword, part, numbers(keyword, column, length)] as const);
  const batch = new BatchHandle(length, dice("roll"), dice("held"));
  for (const column of ofNumbers) batch.add(...column);
  // This frees the batch.
  return callWasm(() => solved.values(batch));
}

function columnsOf(keyword: string, value: unknown): Named[] {
  if (SINGLE.includes(keyword)) return [[keyword, "", value]];
  if (DICE.includes(keyword)) {
    if (Array.isArray(value)) return [[keyword, "", value]];
    throw wrongKeyword(keyword, "expected an array, with the dice of each situation");
  }
  if (PAIRS.includes(keyword)) {
    if (Array.isArray(value) && value.length === 2)
      return ["mine", "theirs"].map((part, place) => [keyword, part, value[place]]);
    throw wrongKeyword(keyword, "expected two columns, the mover's and the opponent's");
  }
  if (NAMED.includes(keyword)) {
    if (isOptions(value)) return Object.entries(value).map((entry) => [keyword, ...entry]);
    throw wrongKeyword(keyword, "expected an object with a column for each name");
  }
  const known = [SINGLE, PAIRS, NAMED, DICE].flat().sort().join(", ");
  throw wrongKeyword(keyword, `a batch has no such column; choose from ${known}`);
}

function commonLength(columns: Named[]): number {
  let length: number | undefined;
  for (const [keyword, , column] of columns) {
    if (typeof column === "number") continue;
    if (!Array.isArray(column) && !(ArrayBuffer.isView(column) && "length" in column))
      throw wrongKeyword(keyword, "expected a number, or an array of them");
    const own = Number(column.length);
    length ??= own;
    if (own !== length)
      throw wrongKeyword(keyword, `its length is ${own}, but an earlier column's is ${length}`);
  }
  return length ?? 1;
}

function numbers(keyword: string, column: unknown, length: number): Float64Array {
  if (typeof column === "number") return new Float64Array(length).fill(column);
  if (Array.isArray(column) && column.some((item) => typeof item !== "number"))
    throw wrongKeyword(keyword, "expected only numbers");
  return Float64Array.from(column as ArrayLike<number | bigint>, Number);
}
