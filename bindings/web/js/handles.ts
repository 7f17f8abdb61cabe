// What the package's objects hold in WebAssembly. It is kept here, out of their users' sight.

import { quoted } from "./bot.js";
import { HotdiceError } from "./errors.js";

export class Handles<Handle extends { free(): void }> {
  /** An owner that was freed has `null`. */
  private readonly held = new WeakMap<object, Handle | null>();

  constructor(private readonly name: string) {}

  give<Owner extends object>(owner: Owner, handle: Handle): Owner {
    this.held.set(owner, handle);
    return owner;
  }

  of(owner: unknown): Handle {
    const handle = this.held.get(owner as object);
    if (handle) return handle;
    const message =
      handle === null
        ? `this \`${this.name}\` was freed`
        : `expected a \`${this.name}\`, and got ${quoted(owner)}`;
    throw new HotdiceError({ kind: "input", message });
  }

  free(owner: object): void {
    this.held.get(owner)?.free();
    this.held.set(owner, null);
  }
}
