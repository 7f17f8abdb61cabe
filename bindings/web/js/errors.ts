// What the package throws.

import type { Verdict } from "./results.js";

/** A stretch of one line of a rule file, in code points. Lines and columns count from 1. */
export interface Span {
  line: number;
  column: number;
  length: number;
}

/** The fields of a {@link HotdiceError}. */
export interface Failure {
  /** What is wrong: the rules, other input, the size of the work, a file, a scorer or a bot. */
  kind: "rules" | "input" | "limit" | "file" | "scorer" | "bot";
  message: string;
  /** The keyword that is at fault, or that would mend the error. */
  keyword?: string | null;
  /** The place at fault in a rule file. */
  span?: Span | null;
}

/** Why a question was refused. The message may quote a rule file, with a caret at the fault. */
export class HotdiceError extends Error implements Failure {
  override name = "HotdiceError";
  readonly kind: Failure["kind"];
  readonly keyword: string | null;
  readonly span: Span | null;

  constructor({ kind, message, keyword, span }: Failure, options?: { cause?: unknown }) {
    super(message, options);
    this.kind = kind;
    this.keyword = keyword ?? null;
    this.span = span ?? null;
  }
}

/** A scorer under check gave wrong answers. The message is the diagnosis. */
export class WrongScorer extends Error {
  override name = "WrongScorer";
  /** All that the check found. It is not enumerable, as test runners would print every roll. */
  declare readonly verdict: Verdict;

  constructor(diagnosis: string, verdict: Verdict) {
    super(diagnosis);
    Object.defineProperty(this, "verdict", { value: verdict });
  }
}

/** @internal */
export function wrongKeyword(keyword: string, problem: string): HotdiceError {
  return new HotdiceError({ kind: "input", message: `\`${keyword}\`: ${problem}`, keyword });
}

/** @internal */
export function callWasm<T>(call: () => T): T {
  try {
    return call();
  } catch (cause) {
    if (typeof cause === "string") throw new HotdiceError(JSON.parse(cause));
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    const message = "the work is too large for WebAssembly, which has at most 4 GB of memory";
    throw new HotdiceError({ kind: "limit", message }, { cause });
  }
}
