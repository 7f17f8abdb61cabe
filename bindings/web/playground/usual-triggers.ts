// Triggers to start from, each with the counter that it needs.

import { type Edit, type Value, at, has, listAt, setting } from "./toml.js";

type Entry = Record<string, Value>;

export interface UsualTrigger {
  name: string;
  about: string;
  /** If it is a power that can be used once, what the counter of its uses is called. */
  uses?: string;
  entry: Entry;
  /** Only a turn of pressing one's luck has this moment or action. */
  needsATurn?: true;
}

export const USUAL_TRIGGERS: UsualTrigger[] = [
  {
    name: "second chance",
    about: "throw again after a bust",
    uses: "saves",
    entry: { on: "bust", do: "throw" },
    needsATurn: true,
  },
  {
    name: "lucky die",
    about: "throw one die again",
    uses: "luck",
    entry: { on: "throw", reroll: 1 },
  },
  {
    name: "double",
    about: "double what is banked",
    uses: "doubles",
    entry: { on: "bank", set: "total = 2 * total" },
  },
  {
    name: "my trigger",
    about: "one to fill in",
    entry: { on: "bank", where: "total > 0", set: "total = total" },
  },
];

/** The name that it gets in this file, and the edits that add it. */
export function adding(file: Value | undefined, usual: UsualTrigger): [string, Edit[]] {
  const triggers = listAt(file, "trigger");
  const name = unused(usual.name, " ", (it) => triggers.some((other) => at(other, "name") === it));
  const added = (entry: Entry) => setting(["trigger", triggers.length], JSON.stringify(entry));
  if (!usual.uses) return [name, [added({ name, ...usual.entry })]];

  const uses = unused(
    usual.uses,
    "_",
    (it) => has(file, "counters", it) || has(file, "params", it),
  );
  const counter = { most: 1, start: 1, lasts: has(file, "game") ? "game" : "turn" };
  const { on, set, ...action } = usual.entry;
  const spend = `${uses} = ${uses} - 1`;
  const trigger = {
    name,
    on,
    optional: true,
    where: `${uses} > 0`,
    set: set ? [spend, set] : spend,
  };
  const edits = [setting(["counters", uses], JSON.stringify(counter))];
  return [name, [...edits, added({ ...trigger, ...action })]];
}

function unused(stem: string, gap: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = stem + gap + count;
  return name;
}
