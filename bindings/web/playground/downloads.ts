// "Download": the rule file, and the files of its reports.

import { button, download, el, fill, find, notify } from "./dom.js";
import { ruleFileName } from "./house.js";
import type { Report } from "./jobs.js";
import { explain, sentences } from "./problems.js";
import { Solver } from "./solver.js";
import { has, readToml } from "./toml.js";

const CHEAT_SHEET = "cheat-sheet.html";

export class Downloads {
  private shown?: string;
  private readonly lister = new Solver();
  private readonly writer = new Solver();
  /** Files are written one after another, as a later job would take the place of an earlier one. */
  private queue = Promise.resolve();
  /** Shows the progress of a large file, whichever tab asked for it. */
  readonly progress = this.writer.element;

  constructor(
    private readonly panel: HTMLElement,
    private readonly ruleFile: () => string,
  ) {}

  save(report: Report, name: string, as = name): void {
    this.queue = this.queue.then(async () => {
      const { result, failure } = await this.writer.run("file", { ...report, name });
      if (result !== undefined) download(as, result);
      if (failure) notify(`${as} cannot be made. ${sentences(failure.message)}`);
    });
  }

  /** Without the rules of an analysis, there is only the rule file. */
  async show(rules?: Omit<Report, "question">): Promise<void> {
    const wanted = JSON.stringify([ruleFileName(), rules?.text]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    const group = (title: string, about: string, ...buttons: (HTMLElement | false)[]) =>
      el(
        "div",
        {},
        el("h3", {}, title),
        el("p", { className: "note" }, about),
        el("div", { className: "toolbar" }, ...buttons),
      );
    const own = button(ruleFileName(), () => download(ruleFileName(), this.ruleFile()));
    fill(this.panel, group("The rule file", "The command, Python and this page all read it.", own));
    if (!rules) return this.lister.abandon();

    const file = (question: Report["question"], name: string, as = name) =>
      button(as, () => this.save({ ...rules, question }, name, as));
    const values = readToml(rules.text);
    const hasTurn = has(values, "turn") || has(values, "reroll");
    const pages = [
      file("review", "index.html", "review.html"),
      file("analyze", "index.html", "report.html"),
      rules.text !== rules.base && file("compare", "index.html", "changes.html"),
    ];
    const ofPages = group(
      "Pages",
      "Each is one file that carries its tables, to share or to print.",
      ...pages,
    );
    this.panel.append(ofPages, this.lister.element);
    const listed = await this.lister.run("names", { ...rules, question: "analyze" });
    // The next visit to the tab starts again.
    if (listed.isCancelled) return void (this.shown = undefined);
    const { result: names = [], failure } = listed;
    const ending = (extension: string) =>
      names.filter((it) => it.endsWith(extension)).map((it) => file("analyze", it));
    if (failure)
      return this.panel.append(explain(failure, rules.text, (name) => `analyze ${name}`));
    this.panel.append(
      group("Tables", "Every row, at full precision.", ...ending(".csv")),
      group("Charts", "Drawings of any size.", ...ending(".svg")),
    );
    if (!hasTurn) return;
    // Only the library knows whether a turn is plain enough for a sheet.
    const ofTurn = await this.lister.run("names", { ...rules, question: "turn" });
    if (ofTurn.result?.includes(CHEAT_SHEET))
      find(".toolbar", ofPages).append(file("turn", CHEAT_SHEET));
  }
}
