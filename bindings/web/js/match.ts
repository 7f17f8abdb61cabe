// A game in progress, and the computer as a player of it.

import { type ComputerHandle, MatchHandle } from "../generated/hotdice_web.js";
import { readOptions } from "./ask.js";
import { quoted } from "./bot.js";
import { listening, plain, toJson } from "./call.js";
import { HotdiceError, callWasm, wrongKeyword } from "./errors.js";
import { Handles } from "./handles.js";
import type { Callbacks, Common, Dice, Source } from "./options.js";
import type { Handicap, LegalAction, Outcome, Situation, Step } from "./results.js";
import { asText } from "./rules.js";

export interface MatchOptions extends Omit<Common, "progress"> {
  /** How many play, from 1 to 8. The default is 2. */
  players?: number;
  /** The same seed throws the same dice. By default each match has a new one. */
  seed?: number;
  /**
   * Each plays so many turns for points, and there is no goal. Rules with no `[game]` and no
   * `[card]` have one round by default.
   */
  rounds?: number;
}

/** Who sits in a seat of a match. */
export interface Participant {
  /** What a review calls them. */
  name: string;
  /** What the computer plays, if it has this seat. */
  strategy?: string;
}

const NEXT = ["dice", "player", "nobody"] as const;

/** @internal */
export const matches = new Handles<MatchHandle>("Match");
const computers = new Handles<ComputerHandle>("Computer");

/** @internal */
export const matchOf = (handle: MatchHandle): Match =>
  matches.give(Object.create(Match.prototype), handle);
/** @internal */
export const computerOf = (handle: ComputerHandle): Computer =>
  computers.give(Object.create(Computer.prototype), handle);

/** @internal WebAssembly has no source of chance, so a seed that is not given is drawn here. */
export function seedOf(given: unknown): bigint {
  if (given === undefined || given === null)
    return crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n;
  if (Number.isSafeInteger(given) && Number(given) >= 0) return BigInt(Number(given));
  throw wrongKeyword(
    "seed",
    `expected a whole number from 0 to 2^53 - 1, and got ${quoted(given)}`,
  );
}

function use<T>(match: Match, call: (handle: MatchHandle) => T): T {
  return callWasm(() => call(matches.of(match)));
}

/**
 * A game in progress, under any rules. It waits for dice or for a player in turn. When a turn ends
 * it is scored, and the dice pass on. A step that is refused leaves it as it was.
 */
export class Match {
  /** The start of a game. */
  constructor(rules: Source, options?: MatchOptions) {
    const [callbacks, keywords] = readOptions({ rules }, options);
    const json = toJson({ ...keywords, seed: seedOf(options?.seed) });
    matches.give(
      this,
      listening(callbacks, (listener) => MatchHandle.start(json, listener, false)),
    );
  }

  /** Reads what {@link save} gave, as text or parsed, and checks each step against its rules. */
  static load(saved: string | object): Match {
    const json = typeof saved === "string" ? saved : JSON.stringify(plain("saved", saved));
    return matchOf(callWasm(() => MatchHandle.load(json)));
  }

  /** Who takes the next step: the dice, the mover, or nobody once the game is over. */
  get next(): Situation["next"] {
    return NEXT[matches.of(this).next()];
  }

  /** The player whose turn it is, from 0. */
  get mover(): number {
    return matches.of(this).mover();
  }

  /** Each player's score, without the turn in progress. */
  get scores(): number[] {
    return Array.from(matches.of(this).scores(), Number);
  }

  /** The winner, from 0, if the game is over and is no tie. */
  get winner(): number | undefined {
    return matches.of(this).winner();
  }

  /** The seed of its dice. */
  get seed(): number {
    return Number(matches.of(this).seed());
  }

  /** Who sits in each seat. There are none until {@link seat} is called. */
  get participants(): Participant[] {
    return JSON.parse(use(this, (handle) => handle.participants()));
  }

  /** Notes who sits in each seat. That is saved with the match, and has no bearing on its play. */
  seat(participants: readonly Participant[]): void {
    use(this, (handle) => handle.seat(JSON.stringify(plain("participants", participants))));
  }

  /** All that the players can see, with the legal actions. It is what a bot is asked about. */
  situation(): Situation {
    return JSON.parse(use(this, (handle) => handle.situation()));
  }

  /** The legal actions, which are none unless a player is to move. */
  actions(): LegalAction[] {
    return JSON.parse(use(this, (handle) => handle.actions()));
  }

  /** Each way in which the next throw can land. There are none unless dice are next. */
  outcomes(): Outcome[] {
    return JSON.parse(use(this, (handle) => handle.outcomes()));
  }

  /** Every throw and action so far, each also in words. */
  steps(): Step[] {
    return JSON.parse(use(this, (handle) => handle.steps()));
  }

  /** Throws the match's own dice. */
  throw(): void {
    use(this, (handle) => handle.throw());
  }

  /**
   * Takes dice that you have thrown. Dice that differ need their kinds, as in `"green:brain"`.
   * After a hold, give the new dice or the whole hand.
   */
  roll(dice: Dice): void {
    use(this, (handle) => handle.roll(JSON.stringify(plain("roll", dice))));
  }

  /**
   * The index of an action that is given in words, such as `"keep 1 5, bank"`, `"hold 6 6"` or
   * `"full house"`.
   * @throws {HotdiceError} With the reason, if it is not legal or fits several.
   */
  find(action: string): number {
    return use(this, (handle) => handle.find(asText(action)));
  }

  /**
   * Takes a legal action: one of {@link actions}, its index, or words as for {@link find}.
   * @throws {HotdiceError} With the reason, if it is not legal.
   */
  apply(action: LegalAction | number | string): void {
    const index = indexOf(action, this);
    use(this, (handle) => handle.apply(index));
  }

  /**
   * Takes back the last throw or action, and says whether there was one. The match's own dice then
   * fall as they did before.
   */
  undo(): boolean {
    return use(this, (handle) => handle.undo());
  }

  /** A game of its own. Its dice fall as this one's will, unless it is given another seed. */
  copy(seed?: number): Match {
    return matchOf(matches.of(this).copy(seed === undefined ? undefined : seedOf(seed)));
  }

  /** The start of another game under the same rules, which is far quicker than `new Match`. */
  again(seed?: number): Match {
    return matchOf(matches.of(this).again(seedOf(seed)));
  }

  /** The rules and every step as JSON, which {@link load} of any later release reads. */
  save(): string {
    return use(this, (handle) => handle.save());
  }

  /** The same, parsed, so that `JSON.stringify` saves a match inside an app's own state. */
  toJSON(): object {
    return JSON.parse(this.save());
  }

  /** Gives its memory back now, which the garbage collector would otherwise do later. */
  free(): void {
    matches.free(this);
  }
}

function indexOf(action: unknown, match: Match): number {
  if (typeof action === "string") return match.find(action);
  const refusal = (message: string) => new HotdiceError({ kind: "input", message });
  const given = typeof action === "object" ? (action as Record<string, unknown> | null) : null;
  const index = given ? given.index : action;
  if (typeof index !== "number" || index !== index >>> 0)
    throw refusal(`expected an action, its index or its words, and got ${quoted(action)}`);
  // An action of an earlier situation has an index too, which would here stand for another.
  const legal = given && match.actions()[index];
  if (legal && Object.entries(legal).some(([key, value]) => `${value}` !== `${given[key]}`))
    throw refusal(`${quoted(action)} is not one of the actions that are legal now`);
  return index;
}

/** Plays a strategy in the matches of one game. */
export class Computer {
  /**
   * A player of matches such as this one. The strategy is one of those of `simulate`, such as
   * `"medium"`, `"wins:40%"`, `"optimal"` or `"bank-at:350"`. The game is solved only if it needs that.
   */
  constructor(match: Match, strategy: string, callbacks?: Callbacks) {
    const [handle, name] = [matches.of(match), asText(strategy)];
    computers.give(
      this,
      listening(onlyCallbacks(callbacks), (listener) => handle.computer(name, listener, false)),
    );
  }

  /** What it plays. */
  get strategy(): string {
    return computers.of(this).strategy();
  }

  /** How strong it is, if its strategy is one of a stated strength. */
  get handicap(): Handicap | undefined {
    return JSON.parse(callWasm(() => computers.of(this).handicap())) ?? undefined;
  }

  /** The index of the action that it takes. */
  choose(match: Match): number {
    return use(match, (handle) => computers.of(this).choose(handle));
  }

  /** Gives its memory back now, which the garbage collector would otherwise do later. */
  free(): void {
    computers.free(this);
  }
}

/** @internal */
export function onlyCallbacks(options: unknown): Callbacks {
  const [callbacks, keywords] = readOptions({}, options);
  const [other] = Object.keys(keywords);
  if (other === undefined) return callbacks;
  throw wrongKeyword(other, "this call has no use for it; choose from note, progress, warn");
}
