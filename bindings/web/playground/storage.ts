// What this tab remembers across a reload, apart from the rules.

const PREFIX = "hotdice.";

/** A browser may refuse to store anything, or anything more. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function recall<T>(key: string): T | undefined {
  return attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? ""));
}

export function remember(key: string, value: unknown): void {
  attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
}
