// The rules as a form, for visitors who would rather not edit the file.

import { addCombination } from "./add-combination.js";
import { type Child, button, el, fill } from "./dom.js";
import { type Field, field } from "./fields.js";
import type { Analysis } from "./jobs.js";
import { type Edit, type Path, type Value, at, combosOf, readToml } from "./toml.js";

interface Setting extends Pick<Field, "label" | "hint" | "choices" | "takes"> {
  path: Path;
  /** What it means to leave the setting out. */
  absent: Value;
  /** It has a control only in a file that has this. */
  needs: Path;
}

const NO_OR_YES: Field["choices"] = [
  [false, "No"],
  [true, "Yes"],
];
const BUSTS_FOR_A_PENALTY = 3;

const ofTurn = (key: string, absent: Value) => ({ path: ["turn", key], absent, needs: ["turn"] });
const ofGame = (key: string, absent: Value) => ({ path: ["game", key], absent, needs: ["game"] });
const within = (...path: Path) => ({ path, absent: 0, needs: path.slice(0, -1) });

const SETTINGS: Setting[] = [
  { label: "Dice in hand", ...within("dice") },
  { label: "Least to bank", hint: "In any turn", ...ofTurn("min_bank", 0) },
  { label: "Least to open", hint: "For a player with no score yet", ...ofTurn("opening", 0) },
  {
    label: "When every die has scored",
    choices: [
      [true, "May throw again"],
      ["forced", "Must throw again"],
      [false, "The turn ends"],
    ],
    ...ofTurn("hot_dice", true),
  },
  {
    label: "A player keeps",
    choices: [
      ["any", "Any that score"],
      ["all", "All that score"],
    ],
    ...ofTurn("keep", "any"),
  },
  {
    label: "Penalty for busts in a row",
    path: ["turn", "penalty", "points"],
    absent: 0,
    needs: ["turn"],
  },
  {
    label: "Busts for that penalty",
    path: ["turn", "penalty", "busts"],
    absent: BUSTS_FOR_A_PENALTY,
    needs: ["turn"],
  },
  { label: "Re-rolls in a turn", ...within("reroll", "times") },
  {
    label: "Held dice",
    choices: [
      ["free", "May be thrown"],
      ["stays", "Stay"],
      ["one-more", "Stay, and one more"],
    ],
    ...within("reroll", "hold"),
    absent: "free",
  },
  { label: "Goal", ...ofGame("goal", 0) },
  {
    label: "After the goal is reached",
    choices: [
      [false, "The game ends"],
      [true, "All get a last turn"],
      ["equal", "The round ends"],
    ],
    ...ofGame("final_round", false),
  },
  { label: "The goal must be hit exactly", choices: NO_OR_YES, ...ofGame("exact", false) },
  {
    label: "Piggybacking",
    hint: "The next player may take over a turn",
    choices: NO_OR_YES,
    ...ofGame("piggyback", false),
    needs: ["turn"],
  },
  { label: "Bonus", ...within("card", "bonus", "points") },
  { label: "Points needed for the bonus", ...within("card", "bonus", "from") },
  { label: "Bonus for a repeat", ...within("card", "repeat", "points") },
  { label: "Name of the game", path: ["name"], absent: "", needs: [], takes: "text" },
];

const EFFECTS: Record<string, string> = {
  bust: "Makes the throw a bust",
  wipe: "Wipes out the player's score",
  win: "Wins the game at once",
  throw: "The player must throw again",
};

export class Controls {
  private file?: Value;
  private base?: Value;
  private inUse?: Element;
  private readonly list = el("div");
  private readonly settings = el("div");
  private readonly adder = addCombination((combo) => this.add(combo));

  constructor(
    private readonly panel: HTMLElement,
    private readonly edit: (edits: Edit[], typed: boolean) => void,
  ) {}

  /** The control that made a change is left as it is, so that it keeps the caret. */
  show(text: string, base: string): void {
    [this.file, this.base] = [readToml(text), readToml(base)];
    if (!this.file)
      return fill(
        this.panel,
        el(
          "p",
          {},
          "The controls come back once the mistake in the rule file is mended. Undo takes back the last change.",
        ),
      );
    if (!this.list.isConnected) {
      const lead = el(
        "p",
        { className: "note" },
        "Change any number to make a house rule. The results follow at once.",
      );
      fill(
        this.panel,
        lead,
        el("h2", {}, "What scores"),
        this.list,
        this.adder.element,
        el("h2", {}, "How it is played"),
        this.settings,
      );
    }
    const active = this.inUse;
    const settings = SETTINGS.filter((it) => at(this.file, ...it.needs) !== undefined).map((it) =>
      this.setting(it),
    );
    refill(this.list, [...this.combos(), ...this.params(), ...this.removed()], active);
    refill(this.settings, settings, active);
  }

  /** The combinations that can be added depend on the dice, which only the library knows. */
  offer(analysis: Analysis): void {
    const names = combosOf(this.file).map((it) => String(at(it, "name")));
    this.adder.offer(analysis, names, at(this.file, "turn") !== undefined);
  }

  private combos(): HTMLElement[] {
    return combosOf(this.file).map((combo, place) => {
      const label = String(at(combo, "name"));
      const [score, hint] = [at(combo, "score"), EFFECTS[String(at(combo, "effect"))]];
      const first = combosOf(this.base).find((it) => at(it, "name") === label);
      const remove = button("×", () => this.remove(place), {
        className: "remove",
        ariaLabel: `Remove ${label}`,
        title: "Remove",
      });
      if (score === undefined) {
        const name = el(
          "div",
          {},
          label,
          " ",
          !first && el("span", { className: "was" }, "new"),
          el("small", {}, hint),
        );
        return el(
          "div",
          { className: first ? "field" : "field changed" },
          name,
          el("div", { className: "input" }, remove),
        );
      }
      if (this.paramNames().includes(String(score)))
        return this.param(String(score), { label, hint }, remove);
      const change = this.changer(["combo", place, "score"]);
      return field(
        { label, hint, takes: "formula", value: score, first: at(first, "score"), change },
        remove,
      );
    });
  }

  private paramNames(): string[] {
    const params = at(this.file, "params");
    return typeof params === "object" ? Object.keys(params) : [];
  }

  /** Those that are not the whole score of some combination. */
  private params(): HTMLElement[] {
    const scores = combosOf(this.file).map((it) => at(it, "score"));
    const others = this.paramNames().filter((name) => !scores.includes(name));
    return others.map((name) =>
      this.param(name, { label: name, hint: "A number that formulas may use" }),
    );
  }

  private param(name: string, words: Pick<Field, "label" | "hint">, ...more: Child[]): HTMLElement {
    const path = ["params", name];
    const change = this.changer(path);
    return field(
      { ...words, value: at(this.file, ...path) ?? 0, first: at(this.base, ...path), change },
      ...more,
    );
  }

  private removed(): HTMLElement[] {
    const names = combosOf(this.file).map((it) => at(it, "name"));
    return combosOf(this.base)
      .filter((it) => !names.includes(at(it, "name")))
      .map((combo) => {
        const label = String(at(combo, "name"));
        const restore = button("Put back", () => this.add(combo), {
          ariaLabel: `Put back ${label}`,
        });
        return el(
          "div",
          { className: "field changed" },
          el("del", {}, label),
          el("div", { className: "input" }, restore),
        );
      });
  }

  private setting({ path, absent, ...words }: Setting): HTMLElement {
    const change = this.changer(path);
    return field({
      ...words,
      value: at(this.file, ...path) ?? absent,
      first: at(this.base, ...path) ?? absent,
      change,
    });
  }

  private changer(path: Path): Field["change"] {
    return (json, typed, row) => {
      this.inUse = row;
      this.edit([...this.completing(path), [path, json]], typed);
      this.inUse = undefined;
    };
  }

  /** A penalty needs both of its numbers. */
  private completing([section, key]: Path): Edit[] {
    const isNew =
      section === "turn" && key === "penalty" && at(this.file, "turn", key) === undefined;
    return isNew
      ? [[["turn", key], JSON.stringify({ busts: BUSTS_FOR_A_PENALTY, points: 0 })]]
      : [];
  }

  private add(combo: Value): void {
    const place = combosOf(this.file).length;
    this.restructure([["combo", place], JSON.stringify(combo)], place);
  }

  private remove(place: number): void {
    this.restructure([["combo", place], "null"], Math.min(place, combosOf(this.file).length - 2));
  }

  /** Makes an edit that changes the rows, and moves the focus to one of them. */
  private restructure(edit: Edit, place: number): void {
    this.edit([edit], false);
    this.list.children[place]?.querySelector<HTMLElement>(".remove")?.focus();
  }
}

function refill(parent: HTMLElement, rows: HTMLElement[], active: Element | undefined): void {
  const old = [...parent.children];
  if (!active || !old.includes(active) || old.length !== rows.length) return fill(parent, ...rows);
  old.forEach((row, place) => row !== active && row.replaceWith(rows[place]));
}
