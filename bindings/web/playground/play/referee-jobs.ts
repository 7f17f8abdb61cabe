// In a worker: the steps of a match. Each job is given the saved match, as a worker may be new.

import { MatchHandle } from "../../generated/hotdice_web.js";
import { type Hooks, listening, toJson } from "../../js/call.js";
import { Match, type Participant, matchOf } from "../../js/match.js";
import type { Situation, Step } from "../../js/results.js";
import type { Face } from "../../js/rules.js";
import { house } from "../house.js";
import { type Pieces, piecesOf } from "../pieces.js";

/** What a match is played under. */
export interface Terms {
  text: string;
  participants: Participant[];
  rounds?: number;
}

/** All that the page shows of a match. */
export interface View extends Terms {
  saved: string;
  situation: Situation;
  steps: Step[];
  rules: { name: string; faces: readonly Face[]; hasPips: boolean; pieces: Pieces };
}

export type Move =
  | { throw: true }
  | { roll: string }
  | { action: number }
  | { undo: number }
  | { participants: Participant[] };

export function termsOf(saved: string): Terms {
  const { rules, participants = [], rounds } = JSON.parse(saved);
  return { text: rules.text, participants, rounds };
}

function take(match: Match, move: Move): void {
  if ("throw" in move) match.throw();
  else if ("roll" in move) match.roll(move.roll);
  else if ("action" in move) match.apply(move.action);
  else if ("participants" in move) match.seat(move.participants);
  else for (let count = 0; count < move.undo; count++) match.undo();
}

function describe(text: string): View["rules"] {
  const { name, faces, has_pips: hasPips } = house(text);
  return { name, faces, hasPips, pieces: piecesOf(text) };
}

export function refereeJobs(hooks: Hooks) {
  let last: { match: Match; view: View } | undefined;

  function viewOf(match: Match): View {
    const saved = match.save();
    const terms = termsOf(saved);
    const rules = last?.view.text === terms.text ? last.view.rules : describe(terms.text);
    const view = { ...terms, saved, rules, situation: match.situation(), steps: match.steps() };
    last?.match.free();
    last = { match, view };
    return view;
  }

  return {
    start({ text, participants, rounds, seed }: Terms & { seed: number }): View {
      const rules = house(text);
      const json = toJson({ rules, players: participants.length, rounds, seed });
      const match = matchOf(listening(hooks, (it) => MatchHandle.start(json, it, true)));
      match.seat(participants);
      return viewOf(match);
    },

    step({ saved, move }: { saved: string; move?: Move }): View {
      const match = last?.view.saved === saved ? last.match.copy() : Match.load(saved);
      if (move) take(match, move);
      return viewOf(match);
    },
  };
}
