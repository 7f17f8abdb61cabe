// What is remembered apart from the rules: by this tab across a reload, or by the browser for good.

import { attempt } from "./attempt.js";

const PREFIX = "hotdice.";

type Store = "sessionStorage" | "localStorage";

export function recall<T>(key: string, store: Store = "sessionStorage"): T | undefined {
  return attempt(() => JSON.parse(window[store].getItem(PREFIX + key) ?? ""));
}

/** Says whether the browser took it. */
export function remember(key: string, value: unknown, store: Store = "sessionStorage"): boolean {
  const write = () => {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  };
  return attempt(write) ?? false;
}
