// The games to start from: the presets by their kind, and the starters.

import { rules } from "../js/index.js";
import card from "./starters/card.toml";
import oneThrow from "./starters/one-throw.toml";
import pressYourLuck from "./starters/press-your-luck.toml";
import triggers from "./starters/triggers.toml";
import { type Value, at, has, readToml } from "./toml.js";

export interface Game {
  /** A starter has none. */
  preset?: string;
  text: string;
  name: string;
  about: string;
  file?: Value;
}

export interface Shelf {
  title: string;
  about: string;
  games: Game[];
}

const hasMechanisms = (file?: Value) =>
  has(file, "counters") || has(file, "trigger") || has(file, "turn", "draw");

/** A preset is of the first kind that it fits, so that a new one needs no line here. */
const KINDS: [title: string, about: string, fits: (file?: Value) => boolean][] = [
  [
    "Press your luck",
    "Keep dice that score, and then bank or risk it all on the rest.",
    (file) => has(file, "turn") && !hasMechanisms(file),
  ],
  [
    "Re-rolls and cards",
    "Hold some dice and throw the rest again. Most then fill a box on a card.",
    (file) => has(file, "reroll"),
  ],
  ["Counters, triggers and bags", "Powers, hazards, and dice that are drawn blind.", hasMechanisms],
  ["One throw a turn", "The dice are scored as they land.", () => true],
];

function game(text: string, preset?: string): Game {
  const file = readToml(text);
  return { preset, text, file, name: String(at(file, "name")), about: String(at(file, "about")) };
}

export function presetsByKind(): Shelf[] {
  const games = rules().map(({ name }) => game(rules(name), name));
  const kindOf = ({ file }: Game) => KINDS.find(([, , fits]) => fits(file))?.[0];
  return KINDS.map(([title, about]) => ({
    title,
    about,
    games: games.filter((it) => kindOf(it) === title),
  }));
}

export function starters(): Shelf {
  return {
    title: "Start a new game",
    about: "Each is a short rule file with comments, for you to make into a game of your own.",
    games: [pressYourLuck, card, oneThrow, triggers].map((text) => game(text)),
  };
}
