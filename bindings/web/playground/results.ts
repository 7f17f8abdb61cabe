// The tabs of results. Only the one that shows is drawn.

import { differences } from "./differences.js";
import { el, find } from "./dom.js";
import { Downloads } from "./downloads.js";
import { GamePanel } from "./game.js";
import type { Analysis, Report } from "./jobs.js";
import { RollPanel } from "./roll.js";
import { showSections } from "./sections.js";
import { Tabs } from "./tabs.js";

const CLICK_A_ROLL = `<p class="note">Click a roll to try it.</p>`;
const ENGINES = `<p>A greedy scorer takes the richest combination first, and can miss a better way to split the roll.
  These are the rolls on which it, or another simple scorer, gives other points than the best split does.</p>`;

/** The HTML of each tab that is made of the report's sections. */
const CONTENTS: Record<string, (analysis: Analysis, isChanged: boolean) => string> = {
  findings: ({ sections }) =>
    `${sections.Findings}<h2>The rules in words</h2>${sections.Rules}${CLICK_A_ROLL}`,
  changes: ({ change }, isChanged) => {
    if (!isChanged)
      return "<p>Nothing has changed yet. Change a rule, and this sets your game beside the one that it started from.</p>";
    if (!change)
      return "<p>The rules that these started from could not be worked out, so there is nothing to compare with.</p>";
    const { Findings, Differences = "", "Side by side": sideBySide } = change.sections;
    return Findings + Differences + (Differences && CLICK_A_ROLL) + sideBySide;
  },
  odds: ({ sections }) => sections.Odds,
  charts: ({ sections }) =>
    sections.Charts ?? "<p>Nothing varies under these rules, so there is nothing to draw.</p>",
  engines: ({ sections: { Differences } }) =>
    ENGINES +
    (Differences ? Differences + CLICK_A_ROLL : "<p><b>Under these rules there are none.</b></p>"),
  turn: ({ sections }) =>
    sections["The turn"] ??
    "<p>There is no best turn to show. A turn has no choices, or else “Findings” says why it is not solved.</p>",
};

export class Results {
  private shown?: { analysis: Analysis; base: string };
  /** The analysis that each tab was last drawn for. */
  private readonly drawn = new Map<string, Analysis>();
  private readonly tabs = new Tabs(find("#results"), () => this.draw());
  private readonly roll = new RollPanel(find("#roll"));
  private readonly game = new GamePanel(find("#game"));
  readonly downloads: Downloads;

  constructor(ruleFile: () => string) {
    this.downloads = new Downloads(find("#downloads"), ruleFile);
  }

  show(analysis: Analysis, base: string): void {
    this.shown = { analysis, base };
    document.body.classList.toggle("pips", analysis.hasPips);
    this.draw();
  }

  /** For other rules, which may turn out to have no results. */
  clear(): void {
    this.shown = undefined;
    this.drawn.clear();
    for (const id of Object.keys(CONTENTS)) showSections(find(`#${id}`), "");
    this.draw();
  }

  forgetTheSituation(): void {
    this.roll.forgetTheSituation();
  }

  private draw(): void {
    const id = this.tabs.current;
    for (const it of ["#roll", "#game"]) find(it).classList.toggle("absent", !this.shown);
    if (id === "downloads")
      return void this.downloads.show(
        this.shown && { text: this.shown.analysis.text, base: this.shown.base },
      );
    if (!this.shown) return;
    const { analysis, base } = this.shown;
    if (id === "roll") return this.roll.show(analysis);
    if (id === "game") return this.game.show(analysis);
    if (this.drawn.get(id) === analysis) return;
    this.drawn.set(id, analysis);
    const report: Report = {
      question: id === "changes" ? "compare" : "analyze",
      text: analysis.text,
      base,
    };
    showSections(find(`#${id}`), CONTENTS[id](analysis, analysis.text !== base), {
      download: (name) => this.downloads.save(report, name),
      tryRoll: (roll) => {
        this.tabs.show("roll");
        this.roll.tryRoll(roll);
        this.roll.focus();
      },
    });
    if (id === "changes") find(`#${id}`).prepend(...listOfChanges(analysis.text, base));
  }
}

function listOfChanges(text: string, base: string): HTMLElement[] {
  const items = differences(text, base).map((it) => el("li", {}, it));
  const note =
    "What follows is of a throw and a turn. A goal or a bonus shows only in “Whole game”.";
  return text === base ? [] : [el("ul", {}, ...items), el("p", { className: "note" }, note)];
}
