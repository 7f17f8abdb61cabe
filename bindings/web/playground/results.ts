// The tabs of results. Only the one that shows is drawn.

import { differences } from "./differences.js";
import { el, find, notify } from "./dom.js";
import { Downloads } from "./downloads.js";
import { Fractions } from "./fractions.js";
import { GamePanel } from "./game.js";
import type { Analysis, Report, Sections, Shown } from "./jobs.js";
import { PlayPanel } from "./play/panel.js";
import { ReviewPanel } from "./review.js";
import { RollPanel } from "./roll.js";
import { showSections } from "./sections.js";
import { Solver } from "./solver.js";
import { Tabs } from "./tabs.js";
import { has, readToml } from "./toml.js";

const CLICK_A_ROLL = `<p class="note">Click a roll to try it.</p>`;
const ENGINES = `<p>A greedy scorer takes the richest combination first, and can miss a better way to split the roll.
  These are the rolls on which it, or another simple scorer, gives other points than the best split does.</p>`;

const OUTDATED = "That table is of the rules before your last change, so it is not downloaded.";
const UNCHANGED = `<p>Nothing has changed yet. Change a rule, and this sets your game beside the one
  that it started from.</p>`;
const NO_BASE = `<p>The rules that these started from could not be worked out, so there is nothing
  to compare with.</p>`;
const NO_TURN = `<p>There is no best turn to show. A turn has no choices, or else “Findings” says why
  it is not solved.</p>`;

/** The HTML of each tab that is made of a report's sections. */
const CONTENTS: Record<string, (sections: Sections) => string> = {
  findings: (it) => `${it.Findings}<h2>The rules in words</h2>${it.Rules}${CLICK_A_ROLL}`,
  changes: (it) =>
    it.Findings + (it.Differences ? it.Differences + CLICK_A_ROLL : "") + it["Side by side"],
  odds: (it) => it.Odds,
  charts: (it) =>
    it.Charts ?? "<p>Nothing varies under these rules, so there is nothing to draw.</p>",
  engines: (it) =>
    ENGINES +
    (it.Differences
      ? it.Differences + CLICK_A_ROLL
      : "<p><b>Under these rules there are none.</b></p>"),
  turn: (it) => it["The turn"] ?? NO_TURN,
};

const reportOf = (tab: string): Shown => (tab === "changes" ? "compare" : "analyze");

export class Results {
  private shown?: { analysis: Analysis; base: string };
  /** The rules that are open, which those of the analysis may no longer be. */
  private text = "";
  /** The analysis that each tab was last drawn for. */
  private readonly drawn = new Map<string, Analysis>();
  private readonly tabs = new Tabs(find("#results"), () => {
    this.draw();
    this.onTab();
  });
  private readonly review = new ReviewPanel(find("#review"));
  private readonly roll = new RollPanel(find("#roll"));
  private readonly game = new GamePanel(find("#game"));
  private readonly play = new PlayPanel(find("#play"));
  private readonly fractions = new Fractions();
  private readonly lengthener = new Solver();
  /** The tab to go back to from Play. */
  private lastRead = "review";
  private readonly downloads: Downloads;

  /** `analyzeAgain` is called when a tab needs a report that the analysis lacks. */
  constructor(
    ruleFile: () => string,
    private readonly analyzeAgain: () => void,
    private readonly onTab: () => void,
  ) {
    this.downloads = new Downloads(find("#downloads"), ruleFile);
  }

  /** The report that the tab in view is made of, if any. */
  get report(): Shown | undefined {
    return this.tabs.current in CONTENTS ? reportOf(this.tabs.current) : undefined;
  }

  /** Shows the progress of a large file or of a long table, whichever tab asked for it. */
  get progress(): HTMLElement[] {
    return [this.downloads.progress, this.lengthener.element];
  }

  get isPlaying(): boolean {
    return this.tabs.current === "play";
  }

  /** Goes to the Play tab, or back from it. */
  showPlay(isWanted: boolean): void {
    if (isWanted !== this.isPlaying) this.tabs.show(isWanted ? "play" : this.lastRead);
  }

  /** Hears that these rules are now open, and says whether the results that show are theirs. */
  expect(text: string): boolean {
    this.text = text;
    if (!this.current) this.review.pause();
    if (this.isPlaying || (!this.current && ["game", "downloads"].includes(this.tabs.current)))
      this.draw();
    return this.current !== undefined;
  }

  private get current(): { analysis: Analysis; base: string } | undefined {
    return this.shown?.analysis.text === this.text ? this.shown : undefined;
  }

  show(analysis: Analysis, base: string): void {
    const earlier = this.shown?.analysis;
    if (earlier?.text === analysis.text)
      analysis.reports = { ...earlier.reports, ...analysis.reports };
    this.shown = { analysis, base };
    document.body.classList.toggle("pips", analysis.hasPips);
    this.draw();
  }

  /** For other rules, which may turn out to have no results. */
  clear(): void {
    this.shown = undefined;
    this.drawn.clear();
    this.review.clear();
    for (const id of Object.keys(CONTENTS)) showSections(find(`#${id}`), "");
    this.draw();
  }

  /** Brings back what was entered and played for a preset, or for rules that have none. */
  recall(game: string, text: string): void {
    this.text = text;
    this.roll.recallTheSituation(game);
    this.play.recall(game);
  }

  private draw(): void {
    const id = this.tabs.current;
    find("#roll").classList.toggle("absent", !this.shown);
    find("#game").classList.toggle("absent", !this.current);
    if (id !== "review") this.review.pause();
    if (id === "play") return this.play.show(this.text);
    this.lastRead = id;
    if (id === "downloads")
      return void this.downloads.show(this.current && { text: this.text, base: this.current.base });
    if (!this.shown) return;
    const { analysis, base } = this.shown;
    if (id === "review") return this.review.show(analysis.text, base);
    if (id === "roll") return this.roll.show(analysis);
    if (id === "game") return this.game.show(analysis);
    if (this.drawn.get(id) === analysis) return;
    const panel = find(`#${id}`);
    if (id === "changes" && !analysis.before)
      return showSections(panel, analysis.text === base ? UNCHANGED : NO_BASE);
    const sections = analysis.reports[reportOf(id)];
    if (!sections) {
      showSections(panel, "");
      return this.analyzeAgain();
    }
    this.drawn.set(id, analysis);
    const report: Report = { question: reportOf(id), text: analysis.text, base };
    showSections(panel, CONTENTS[id](sections), {
      download: (name) =>
        report.text === this.text ? this.downloads.save(report, name) : notify(OUTDATED),
      longer: async () => {
        const { result } = await this.lengthener.run("longSections", report);
        return result && CONTENTS[id](result);
      },
      tryRoll: (roll) => {
        this.tabs.show("roll");
        this.roll.tryRoll(roll);
        this.roll.focus();
      },
    });
    if (id === "changes") panel.prepend(...listOfChanges(analysis.text, base));
    if (id === "turn" && sections["The turn"] && has(readToml(analysis.text), "reroll"))
      panel.append(this.fractions.of(analysis.text));
  }
}

function listOfChanges(text: string, base: string): HTMLElement[] {
  const items = differences(text, base).map((it) => el("li", {}, it));
  const note =
    "What follows is of a throw and a turn. A goal or a bonus shows only in “Whole game”.";
  return [el("ul", {}, ...items), el("p", { className: "note" }, note)];
}
