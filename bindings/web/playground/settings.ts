// The settings that have a control.

import { type Field, NO_OR_YES } from "./fields.js";
import { type Edit, type Path, type Value, at, has, listAt, setting } from "./toml.js";

export interface Setting extends Pick<Field, "label" | "hint" | "choices" | "takes"> {
  /** What its buttons add, given the points that the game's scores move in. */
  step?: (points: number) => number;
  path: Path;
  /** Whether its value is a list of faces. */
  isOfFaces?: true;
  /** What it means to leave the setting out. */
  absent: Value;
  /** It has a control only in a file that has all of these. */
  needs: Path[];
  /** Whether it has no meaning in a file, so that its control is out of sight for now. */
  isMoot?: (file: Value | undefined) => boolean;
}

/** More faces than this are too many to tick. */
const MOST_FACES = 40;
const BUSTS_FOR_A_PENALTY = 3;
const DRAW: Path = ["turn", "draw"];
const HOT_DICE: Path = ["turn", "hot_dice"];

const ofTurn = (key: string, absent: Value) => ({ path: ["turn", key], absent, needs: [["turn"]] });
const ofGame = (key: string, absent: Value) => ({ path: ["game", key], absent, needs: [["game"]] });
const within = (...path: Path) => ({ path, absent: 0, needs: [path.slice(0, -1)] });

export const SETTINGS: Setting[] = [
  {
    label: "Dice drawn for a throw",
    hint: "Above 0, the hand is a bag to draw from",
    step: () => 1,
    ...ofTurn("draw", 0),
  },
  { label: "Least to bank", hint: "In any turn", ...ofTurn("min_bank", 0) },
  { label: "Least to open", hint: "For a player with no score yet", ...ofTurn("opening", 0) },
  {
    label: "When every die has scored",
    choices: [
      [true, "May throw again"],
      ["forced", "Must throw again"],
      [false, "The turn ends"],
    ],
    ...ofTurn("hot_dice", true),
    isMoot: (file) => has(file, ...DRAW) && !has(file, ...HOT_DICE),
  },
  {
    label: "A player keeps",
    choices: [
      ["any", "Any that score"],
      ["all", "All that score"],
      ["face", "All of a face"],
    ],
    ...ofTurn("keep", "any"),
  },
  {
    label: "Combinations in a keep",
    choices: [
      ["many", "Any number"],
      ["one", "Only one"],
    ],
    path: ["pick"],
    absent: "many",
    needs: [["turn"]],
  },
  {
    label: "A throw with nothing to keep",
    choices: [
      [true, "Is a bust"],
      [false, "Play goes on"],
    ],
    ...ofTurn("must_score", true),
  },
  {
    label: "Faces that leave the hand",
    hint: "With each keep, for no points",
    isOfFaces: true,
    ...ofTurn("lock", []),
    isMoot: hasTooManyFaces,
  },
  {
    label: "Penalty for busts in a row",
    hint: "The points lost",
    path: ["turn", "penalty", "points"],
    absent: 0,
    needs: [["turn"]],
  },
  {
    label: "Busts for that penalty",
    step: () => 1,
    path: ["turn", "penalty", "busts"],
    absent: BUSTS_FOR_A_PENALTY,
    needs: [["turn"]],
  },
  { label: "Re-rolls in a turn", takes: "formula", step: () => 1, ...within("reroll", "times") },
  {
    label: "Dice that were held",
    choices: [
      ["free", "May be thrown later"],
      ["stays", "Must stay"],
      ["one-more", "Stay, and add one"],
    ],
    ...within("reroll", "hold"),
    absent: "free",
  },
  {
    label: "Faces that are locked",
    hint: "A die that shows one may not be thrown again",
    isOfFaces: true,
    ...within("reroll", "lock"),
    absent: [],
    isMoot: hasTooManyFaces,
  },
  { label: "Goal", step: (points) => 10 * points, ...ofGame("goal", 0) },
  {
    label: "After the goal is reached",
    choices: [
      [false, "The game ends"],
      [true, "All get a last turn"],
      ["equal", "The round ends"],
    ],
    ...ofGame("final_round", false),
  },
  { label: "The goal must be hit exactly", choices: NO_OR_YES, ...ofGame("exact", false) },
  {
    label: "Piggybacking",
    hint: "The next player may take over a turn",
    choices: NO_OR_YES,
    ...ofGame("piggyback", false),
    needs: [["turn"], ["game"]],
  },
  {
    label: "Boxes are filled in order",
    choices: NO_OR_YES,
    ...within("card", "order"),
    absent: false,
  },
  { label: "Bonus", ...within("card", "bonus", "points") },
  { label: "Points needed for the bonus", ...within("card", "bonus", "from") },
  {
    label: "Bonus for a repeat",
    hint: "Such as a second yahtzee",
    ...within("card", "repeat", "points"),
  },
  { label: "Name of the game", path: ["name"], absent: "", needs: [], takes: "text" },
];

export function facesOf(file: Value | undefined): Value[] {
  if (has(file, "faces")) return listAt(file, "faces").slice(0, MOST_FACES + 1);
  const length = Math.min(Number(at(file, "sides") ?? 6), MOST_FACES + 1);
  return Array.from({ length }, (_, place) => place + 1);
}

function hasTooManyFaces(file: Value | undefined): boolean {
  return facesOf(file).length > MOST_FACES;
}

/** The edits that put a value at a path, with any others that the file then needs. */
export function changing(path: Path, json: string, file?: Value, base?: Value): Edit[] {
  if (path.join() === DRAW.join()) return changingTheDraw(json, file, base);
  if (json === "[]") return [setting(path, "null")];
  // A penalty needs both of its numbers.
  const [section, key] = path;
  const isNewPenalty = section === "turn" && key === "penalty" && !has(file, section, key);
  const penalty = JSON.stringify({ busts: BUSTS_FOR_A_PENALTY, points: 0 });
  return [...(isNewPenalty ? [setting([section, key], penalty)] : []), setting(path, json)];
}

/** A bag has no hot dice. So that key goes, and comes back as it was at first when the bag goes. */
function changingTheDraw(json: string, file?: Value, base?: Value): Edit[] {
  if (json !== "0") return [setting(HOT_DICE, "null"), setting(DRAW, json)];
  const hotDice = at(file, ...HOT_DICE) ?? at(base, ...HOT_DICE) ?? null;
  return [setting(DRAW, "null"), setting(HOT_DICE, JSON.stringify(hotDice))];
}
