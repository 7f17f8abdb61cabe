// A rule file that has been checked.

import { describe, preset_text } from "../generated/hotdice_web.js";
import { readText } from "./disk.js";
import { HotdiceError, callWasm } from "./errors.js";

/** A die: its number, the name of its face, or `"w"` for a wild. */
export type Face = number | string;

/** The rules of a game. Any question takes them in place of a preset's name or a path. */
export class Rules {
  /** The name of the game. */
  readonly name: string;
  /** The number of dice in a hand. */
  readonly dice: number;
  /** Each face that some die can show. */
  readonly faces: readonly Face[];
  /** Whether the faces are drawn as pips, and not written. */
  readonly has_pips: boolean;
  /** What messages and comparisons call these rules. */
  readonly origin: string;
  /** The rule file. */
  readonly text: string;
  /** What is allowed but probably not meant. */
  readonly warnings: readonly string[];

  private constructor(origin: string, text: string) {
    const fields: Rules = JSON.parse(callWasm(() => describe(origin, text)));
    this.name = fields.name;
    this.dice = fields.dice;
    this.faces = fields.faces;
    this.has_pips = fields.has_pips;
    this.origin = origin;
    this.text = fields.text;
    this.warnings = fields.warnings;
  }

  /** Reads the text of a rule file. `origin` is what messages and comparisons call it. */
  static fromToml(text: string, origin = "rules"): Rules {
    return new Rules(asText(origin), asText(text));
  }

  /** In Node, reads a rule file in UTF-8, UTF-16 or a legacy encoding such as Windows-1252. */
  static fromPath(path: string): Rules {
    return new Rules(asText(path), readText(path));
  }

  /** The built-in rules of that name. */
  static preset(name: string): Rules {
    return new Rules(
      name,
      callWasm(() => preset_text(asText(name))),
    );
  }
}

/** @internal WebAssembly would read anything else as garbage. */
export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  throw new HotdiceError({ kind: "input", message: `expected a string, and got ${typeof value}` });
}
