// Hands a question to WebAssembly, and the answers of a scorer or a bot back to it.

import { type Answer, type Listener, type SolvedHandle, ask } from "../generated/hotdice_web.js";
import { type Bot, choices } from "./bot.js";
import { isPath, readText } from "./disk.js";
import { HotdiceError, callWasm, wrongKeyword } from "./errors.js";
import { type Face, Rules } from "./rules.js";
import { type Tables, takeTables } from "./tables.js";
import type { Callbacks } from "./values.js";

export type Scorer = (dice: Face[], box: string | undefined) => unknown;

export interface Hooks extends Callbacks {
  scorer?: Scorer;
  bots?: readonly Bot[];
  /** The game to ask, in place of any rules. */
  solved?: SolvedHandle;
  tables?: Tables;
  isPlayground?: boolean;
  /** In the playground, gets the sections of a result that is still growing. */
  see?: (sections: string) => void;
}

/** Asks a question. The caller must free the answer. */
export function answerTo(question: string, keywords: object, hooks: Hooks): Answer {
  const [named, tables] = takeTables(question, keywords);
  const [json, { solved, isPlayground = false }] = [toJson(named), hooks];
  return listening({ ...hooks, tables }, (listener) =>
    solved
      ? solved.ask(question, json, listener, isPlayground)
      : ask(question, json, listener, isPlayground),
  );
}

/** Asks a question, and lends its answer to `use`. */
export function withAnswer<T>(
  question: string,
  keywords: object,
  hooks: Hooks,
  use: (answer: Answer) => T,
): T {
  const answer = answerTo(question, keywords, hooks);
  try {
    return callWasm(() => use(answer));
  } finally {
    answer.free();
  }
}

/** Makes something in WebAssembly. If a callback throws meanwhile, this throws the same. */
export function listening<T extends { free(): void }>(
  hooks: Hooks,
  make: (listener: Listener) => T,
): T {
  const listener = new Guard(hooks);
  try {
    const made = callWasm(() => make(listener));
    if (!listener.thrown) return made;
    made.free();
  } catch (error) {
    if (listener.failures[0]?.cause !== undefined)
      Object.assign(error as Error, { cause: listener.failures[0].cause });
    if (!listener.thrown) throw error;
  }
  throw listener.thrown.error;
}

export function toJson(keywords: object): string {
  const entries = Object.entries(keywords).map(([name, value]) => {
    if (name === "rules") return [name, Array.isArray(value) ? value.map(source) : source(value)];
    return [name, plain(name, value)];
  });
  return JSON.stringify(Object.fromEntries(entries));
}

function source(rules: unknown): unknown {
  if (rules instanceof Rules) return { origin: rules.origin, text: rules.text };
  return typeof rules === "string" && isPath(rules)
    ? { origin: rules, text: readText(rules) }
    : rules;
}

/** A value as JSON can hold it. By itself, JSON would turn NaN, undefined or a Map into nothing. */
export function plain(keyword: string, value: unknown): unknown {
  const inner = (it: unknown) => plain(keyword, it);
  if (value === undefined || value === null) return null;
  switch (typeof value) {
    case "string":
    case "boolean":
      return value;
    case "bigint":
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    case "number":
      if (Number.isFinite(value)) return value;
      throw wrongKeyword(keyword, `hotdice has no use for ${value}`);
    case "object": {
      const isMap = Object.prototype.toString.call(value) === "[object Map]";
      if (!isMap && Symbol.iterator in value) return Array.from(value as Iterable<unknown>, inner);
      const entries = isMap ? [...(value as Map<unknown, unknown>)] : Object.entries(value);
      return Object.fromEntries(entries.map(([key, it]) => [key, inner(it)]));
    }
    default:
      throw wrongKeyword(keyword, `hotdice has no use for a ${typeof value}`);
  }
}

/** Holds back what callbacks throw, which would leave WebAssembly's stack in disorder. */
class Guard implements Listener {
  thrown?: { error: unknown };
  /** Those of a bot or the scorer. One in a box does not stop the check of the others. */
  readonly failures: { message: string; cause?: unknown }[] = [];
  private task = { name: "", steps: 0, done: 0 };

  constructor(private readonly hooks: Hooks) {}

  begin(name: string, steps: number): boolean {
    this.task = { name, steps, done: 0 };
    return this.advance(0);
  }

  advance(steps: number): boolean {
    const { task } = this;
    task.done += steps;
    return this.attempt(() =>
      this.hooks.progress?.(task.name, Math.min(task.done / task.steps || 0, 1)),
    );
  }

  note(message: string): boolean {
    return this.attempt(() => (this.hooks.note ?? shown("HotdiceNote"))(message));
  }

  warn(message: string): boolean {
    return this.attempt(() => (this.hooks.warn ?? shown("HotdiceWarning"))(message));
  }

  see(sections: string): boolean {
    return this.attempt(() => this.hooks.see?.(sections));
  }

  score(box: string | undefined, rolls: string): BigInt64Array | undefined {
    const score = (dice: Face[]) => points(this.hooks.scorer, dice, box);
    try {
      return BigInt64Array.from(JSON.parse(rolls) as Face[][], score);
    } catch (error) {
      this.failures.push(error as HotdiceError);
    }
  }

  choose(place: number, situations: string): Uint32Array | undefined {
    let chosen: Uint32Array | string = "threw an exception";
    this.attempt(() => (chosen = choices(this.hooks.bots![place], JSON.parse(situations))));
    if (typeof chosen !== "string") return chosen;
    this.failures.push({ message: chosen });
  }

  table(name: string): Uint8Array | undefined {
    return this.hooks.tables?.get(name);
  }

  failure(): string {
    return this.failures[this.failures.length - 1].message;
  }

  private attempt(call: () => unknown): boolean {
    try {
      if (!this.thrown) call();
    } catch (error) {
      this.thrown = { error };
    }
    return !this.thrown;
  }
}

/** Node has warnings of its own, which a program can listen for or silence by their name. */
function shown(name: string): (message: string) => void {
  const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;
  return (message) =>
    node?.emitWarning ? node.emitWarning(message, name) : console.warn(`${name}: ${message}`);
}

function points(scorer: Scorer | undefined, dice: Face[], box: string | undefined): bigint {
  const failed = (how: string, cause?: unknown) => {
    const message = `the scorer ${how} on the roll ${JSON.stringify(dice)}`;
    return new HotdiceError({ kind: "scorer", message }, cause === undefined ? {} : { cause });
  };
  let given;
  try {
    // It gets a copy, so that the roll can be named even if it changes the array.
    given = scorer?.([...dice], box);
  } catch (cause) {
    throw failed(`threw ${String(cause)}`, cause);
  }
  if (Number.isSafeInteger(given)) return BigInt(given as number);
  if (typeof given === "bigint" && BigInt.asIntN(64, given) === given) return given;
  const shown = typeof given === "string" ? JSON.stringify(given) : String(given);
  throw failed(`gave ${shown}, which is no whole number,`);
}
