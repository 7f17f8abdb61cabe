// The keywords that JavaScript serves itself: `format`, `out` and the callbacks.

import { type Hooks, withAnswer } from "./call.js";
import { WrongScorer, wrongKeyword } from "./errors.js";
import type { Format } from "./options.js";
import type { Verdict } from "./results.js";
import type { Callbacks, Saving, Throwing } from "./values.js";

type Options = Callbacks & Saving & Throwing & { format?: Format };

/** Whether it is a plain object, of this realm or of a test runner's. */
export function isOptions(value: unknown): value is object {
  const prototype = value && typeof value === "object" ? Object.getPrototypeOf(value) : undefined;
  return prototype === null || (prototype !== undefined && !Object.getPrototypeOf(prototype));
}

/** Parts the callbacks from the keywords. `args` are the command's arguments, by name. */
export function readOptions(args: object, options: unknown = {}): [Callbacks, Options] {
  if (!isOptions(options)) throw wrongKeyword("options", "expected an object of keywords");
  const { progress, note, warn, ...keywords }: Options = options;
  for (const [name, callback] of Object.entries({ progress, note, warn, out: keywords.out })) {
    if (callback && typeof callback !== "function") throw wrongKeyword(name, "expected a function");
  }
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  const [twice] = given.find(([name]) => name in keywords) ?? [];
  if (twice) throw wrongKeyword(twice, "it is given as an argument already");
  return [
    { progress, note, warn },
    { ...keywords, ...Object.fromEntries(given) },
  ];
}

export function ask<T>(question: string, args: object, options?: unknown, hooks: Hooks = {}): T {
  const [callbacks, { out, format, ...keywords }] = readOptions(args, options);
  const { bots } = hooks;
  const throws = question === "check" && (keywords.throws ?? true);
  if (question === "check") delete keywords.throws;

  const all = { ...keywords, bots: bots?.length, out: out ? true : undefined };
  const { result, files, wrong } = withAnswer(
    question,
    all,
    { ...callbacks, ...hooks },
    (answer) => {
      const json = !format || throws ? JSON.parse(answer.text("json")) : undefined;
      const verdict: Verdict | undefined = throws ? json : undefined;
      return {
        result: format ? answer.text(String(format)) : json,
        files: out ? JSON.parse(answer.texts("")) : [],
        wrong: verdict?.differing
          ? { diagnosis: answer.text("table").trimEnd(), verdict }
          : undefined,
      };
    },
  );
  for (const [name, text] of files) out?.(name, text);
  if (wrong) throw new WrongScorer(wrong.diagnosis, wrong.verdict);
  return result;
}
