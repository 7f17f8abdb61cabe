// In a worker: all that needs the solved game, which is kept from one job to the next.

import { type ComputerHandle, MatchHandle, SolvedHandle } from "../../generated/hotdice_web.js";
import { type Hooks, listening, toJson, withAnswer } from "../../js/call.js";
import { callWasm } from "../../js/errors.js";
import type { Handicap } from "../../js/results.js";
import { house } from "../house.js";
import type { Solved } from "../jobs.js";
import { has, readToml } from "../toml.js";
import { termsOf } from "./referee-jobs.js";

/** The strategy that needs no solve of a race. */
export const FOR_POINTS = "max-points";
/** The strategy that needs no solve of a card. */
export const GREEDY = "greedy";

export interface Hint {
  value: number;
  /** By the index of each action. */
  values: number[];
}

interface Kept {
  text: string;
  turn: boolean;
  solved?: SolvedHandle;
  computers: Map<string, ComputerHandle>;
}

function withMatch<T>(saved: string, use: (match: MatchHandle) => T): T {
  const match = callWasm(() => MatchHandle.load(saved));
  try {
    return callWasm(() => use(match));
  } finally {
    match.free();
  }
}

export function adviserJobs(hooks: Hooks) {
  let kept: Kept | undefined;

  function keptFor(saved: string): Kept {
    const { text, rounds } = termsOf(saved);
    const turn = rounds !== undefined;
    if (kept?.text === text && kept.turn === turn) return kept;
    kept?.solved?.free();
    kept?.computers.forEach((computer) => computer.free());
    return (kept = { text, turn, computers: new Map() });
  }

  function solve(game: Kept): SolvedHandle {
    if (game.solved) return game.solved;
    const rules = house(game.text);
    const json = toJson({ rules, turn: game.turn, no_cache: true });
    return (game.solved = listening(hooks, (it) => SolvedHandle.solve(json, it, true)));
  }

  function computer(saved: string, strategy: string): ComputerHandle {
    const game = keptFor(saved);
    const from = (maker: MatchHandle | SolvedHandle) =>
      listening(hooks, (it) => maker.computer(strategy, it, true));
    const seats = termsOf(saved).participants.length;
    // To play a race of three or more to win needs no solve of the race for two.
    const isInAField = strategy === "optimal" && seats > 2 && has(readToml(game.text), "game");
    const isOfTheMatch = isInAField || strategy === GREEDY || strategy === FOR_POINTS;
    const key = isInAField ? `${strategy} ${seats}` : strategy;
    const made =
      game.computers.get(key) ?? (isOfTheMatch ? withMatch(saved, from) : from(solve(game)));
    game.computers.set(key, made);
    return made;
  }

  return {
    /** Makes each computer player, and gives its strength by its seat. */
    prepare: ({ saved }: { saved: string }): (Handicap | null)[] =>
      termsOf(saved).participants.map(({ strategy }) =>
        strategy ? JSON.parse(computer(saved, strategy).handicap()) : null,
      ),

    choose({ saved, strategy }: { saved: string; strategy: string }): number {
      const player = computer(saved, strategy);
      return withMatch(saved, (match) => player.choose(match));
    },

    hint({ saved }: { saved: string }): Hint {
      const solved = solve(keptFor(saved));
      return withMatch(saved, (match) => ({
        value: solved.value(match),
        values: [...solved.action_values(match)],
      }));
    },

    review({ saved }: { saved: string }): Solved {
      const solved = solve(keptFor(saved));
      return withAnswer("grade_log", { matches: [saved] }, { ...hooks, solved }, (answer) => ({
        sections: Object.fromEntries(JSON.parse(answer.sections())),
        files: Object.fromEntries(JSON.parse(answer.texts(".csv"))),
      }));
    },
  };
}
