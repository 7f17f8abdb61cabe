// Functions that play.

import type { LegalAction, Situation } from "./results.js";

/**
 * Answers a situation with one of its actions, or with the index of one. It is asked about many
 * games at once, in no fixed order, so it should go by the situation alone.
 */
export type Bot = (situation: Situation) => number | LegalAction;

const LONGEST_QUOTE = 400;

/** @internal The index of each action chosen, or else the words that follow "the bot". */
export function choices(bot: Bot, situations: Situation[]): Uint32Array | string {
  const chosen = new Uint32Array(situations.length);
  for (const [place, situation] of situations.entries()) {
    const count = situation.actions.length;
    const given: unknown = bot(situation);
    const index = typeof given === "object" ? (given as LegalAction | null)?.index : given;
    if (typeof index !== "number" || !Number.isInteger(index) || index < 0 || index >= count) {
      const wanted = `one of the actions or an index from 0 to ${count - 1}`;
      return `gave ${quoted(given)}, and not ${wanted}, in\n  ${quoted(situation)}`;
    }
    chosen[place] = index;
  }
  return chosen;
}

/** @internal Any value, as a message shows it. */
export function quoted(value: unknown): string {
  if (typeof (value as Promise<unknown> | undefined)?.then === "function") return "a promise";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  try {
    const json = JSON.stringify(value);
    return json.length > LONGEST_QUOTE ? `${json.slice(0, LONGEST_QUOTE)}…` : json;
  } catch {
    return "an object";
  }
}

/** @internal The players of `simulate`, with the strategy `bot` in place of each function. */
export function seated(players: unknown): { player: unknown[]; bots?: Bot[] } {
  const all = [players].flat();
  const bots = all.filter((player): player is Bot => typeof player === "function");
  return {
    player: all.map((player) => (typeof player === "function" ? "bot" : player)),
    bots: bots.length > 0 ? bots : undefined,
  };
}
