// What this tab remembers across a reload, apart from the rules.

import { attempt } from "./attempt.js";

const PREFIX = "hotdice.";

export function recall<T>(key: string): T | undefined {
  return attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? ""));
}

export function remember(key: string, value: unknown): void {
  attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
}
