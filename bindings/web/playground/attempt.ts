/** Gives nothing in place of throwing, as when a browser refuses to store. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
