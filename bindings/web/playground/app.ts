// The rules that are open, and all that follows when they change.

import type { Failure } from "../js/errors.js";
import type { Game } from "./catalogue.js";
import { Controls } from "./controls.js";
import { differences } from "./differences.js";
import { button, el, fill, find, isUndoKey, notify } from "./dom.js";
import {
  type Draft,
  type Source,
  copyOf,
  discard,
  drafts,
  edited,
  hasParted,
  hasUnstored,
  isPreset,
  keep,
  markShown,
  newDraft,
  versionIn,
} from "./drafts.js";
import { Editor } from "./editor.js";
import { MainFigures } from "./figures.js";
import { nameRuleFile } from "./house.js";
import { Picker, title } from "./picker.js";
import { explain, sentences, withCode } from "./problems.js";
import { Results } from "./results.js";
import { Solver } from "./solver.js";
import { Tabs } from "./tabs.js";
import { at, editToml, readToml } from "./toml.js";

const MOST_WARNINGS = 5;
const PARTED = "Another tab changed these rules too. Both versions are kept, under “Your rules”.";

export class App {
  private readonly main = find("main");
  private readonly problem = el("div");
  private readonly solver = new Solver();
  private readonly figures = new MainFigures(find("#figures"));
  private readonly tabs = new Tabs(find("#rules"));
  private readonly picker = new Picker(find("#picker"), (draft) => this.open(draft));
  private readonly editor = new Editor(find("#editor"), (text) => this.change(text));
  private readonly results = new Results(
    () => this.draft.text,
    () => this.update(),
    () => this.markSide(this.results.isPlaying ? "play" : "results"),
  );
  private readonly controls = new Controls(find("#controls"), (edits, typed) =>
    this.editor.replace(editToml(this.draft.text, edits), typed),
  );
  private hasWarnedOfStorage = false;

  constructor(public draft: Draft) {
    fill(find("#status"), this.solver.element, ...this.results.progress, this.problem);
    find("#undo").onclick = () => this.editor.undo();
    find("#delete").onclick = () => this.delete();
    for (const side of find("#sides").querySelectorAll("button"))
      side.onclick = () => this.showSide(side.value);
    addEventListener("storage", (event) => this.followOtherTabs(event));
    addEventListener("beforeunload", (event) => hasUnstored() && event.preventDefault());
    addEventListener("beforeprint", () => this.headThePrint());
    addEventListener("keydown", (event) => isUndoKey(event) && this.editor.undo());
    // What gets the focus must scroll clear of the figures, and of any message beneath them.
    const top = find("#top");
    new ResizeObserver(() => {
      document.documentElement.style.setProperty("--top", `${top.offsetHeight}px`);
      if (document.activeElement?.matches(".field input"))
        document.activeElement.scrollIntoView({ block: "nearest" });
    }).observe(top);
    this.open(draft);
    if (this.results.isPlaying) this.markSide("play");
  }

  open(draft: Draft): void {
    nameRuleFile(draft.file);
    this.results.recall(draft.preset ?? draft.id, draft.text);
    this.draft = draft;
    this.editor.open(draft.text, draft.base);
    this.results.clear();
    this.figures.clear();
    this.store();
    this.update();
  }

  /** A starter opens as its rule file, where its comments are. */
  start({ preset, text }: Game): void {
    this.import(preset ? { preset } : { text });
    if (preset) return;
    this.showSide("rules");
    this.tabs.show("editor");
  }

  /** Opens rules from outside beside the visitor's own, and never in place of any. */
  import(from: Source): void {
    const [left, draft] = [this.draft, newDraft(from)];
    const isTheSame = (it: Draft) =>
      it.text === draft.text && it.preset === draft.preset && it.file === draft.file;
    this.open(drafts().find(isTheSame) ?? draft);
    if (!isPreset(left) && left.id !== this.draft.id) {
      notify("Your earlier rules are kept, under “Your rules” in the list of games.");
    }
  }

  private change(text: string): void {
    // A change that came from another tab is stored already.
    if (text !== this.draft.text) {
      const before = this.draft;
      this.draft = edited(before, text);
      if (this.draft.id !== before.id) notify(PARTED);
      this.store();
    }
    this.update();
  }

  private store(): void {
    keep(this.draft);
    markShown(this.draft);
    if (hasUnstored() && !this.hasWarnedOfStorage) {
      this.hasWarnedOfStorage = true;
      notify("This browser will not store your rules. Download or share them before you leave.");
    }
  }

  private async update(): Promise<void> {
    const { text, base } = this.draft;
    this.figures.expect(text, base);
    const [ofBase, shown] = [this.figures.ofBase, this.results.report];
    const analysing = this.solver.run("analyze", { text, base, ofBase, shown });
    this.main.ariaBusy = "true";
    if (!this.results.expect(text)) this.main.classList.add("outdated");
    this.controls.show(text, base);
    this.picker.show(this.draft);
    find<HTMLButtonElement>("#undo").disabled = !this.editor.canUndo;
    find("#delete").hidden = isPreset(this.draft);

    const { result, failure } = await analysing;
    this.main.ariaBusy = "false";
    this.editor.underline(failure);
    this.main.classList.toggle("outdated", !result);
    const warnings = result?.warnings.slice(0, MOST_WARNINGS) ?? [];
    fill(
      find("#warnings"),
      ...warnings.map((it) =>
        el("p", { className: "box" }, el("span", {}, ...withCode(sentences(it)))),
      ),
    );
    if (result) {
      fill(this.problem);
      this.figures.show(result, base);
      this.controls.annotate(result);
      this.results.show(result, base);
    } else {
      const again = el(
        "p",
        { className: "box" },
        "The work was cancelled.",
        button("Work it out", () => this.update()),
      );
      fill(this.problem, failure ? this.explain(failure) : again);
    }
  }

  /** Paper has no controls and no tabs to say what its figures are of. */
  private headThePrint(): void {
    const { text, base, file, preset } = this.draft;
    const name = String(at(readToml(text), "name") ?? file ?? preset ?? "Your rules");
    const tab = find("#results [role=tab][aria-selected=true]").textContent;
    const changes = differences(text, base).join("; ");
    fill(
      find("#printed"),
      el("h2", {}, `${name}: ${tab}`),
      !!changes && el("p", {}, `Its changes include ${changes}.`),
    );
  }

  private explain(failure: Failure): HTMLElement {
    const show = () => {
      this.showSide("rules");
      this.tabs.show("editor");
      this.editor.goTo(failure);
    };
    const place = failure.span
      ? button(`Show line ${failure.span.line}`, show, { className: "primary" })
      : undefined;
    const undo = this.editor.canUndo && button("Undo that", () => this.editor.undo());
    return explain(failure, this.draft.text, (file) => `analyze ${file}`, place, undo);
  }

  /** A phone shows the rules, the results or the game that is played. */
  private showSide(side: string): void {
    if (side !== "rules") this.results.showPlay(side === "play");
    this.markSide(side);
    if (this.main.getBoundingClientRect().top < 0) this.main.scrollIntoView();
  }

  private markSide(side: string): void {
    const isOnATab = document.activeElement?.role === "tab";
    this.main.dataset.side = side;
    for (const it of find("#sides").querySelectorAll("button")) {
      it.ariaPressed = String(it.value === side);
      // On a phone, the tab that had the focus is now hidden.
      if (isOnATab && side === "play" && it.value === side) it.focus();
    }
  }

  private delete(): void {
    const deleted = this.draft;
    discard(deleted);
    this.open(newDraft({ preset: deleted.preset ?? "farkle" }));
    const restore = button(
      "Put it back",
      () => {
        fill(find("#notice"));
        this.open(deleted);
      },
      { className: "link" },
    );
    notify(`Deleted: ${title(deleted)}. `, restore);
    restore.focus();
  }

  /** Two tabs with the same rules open would otherwise overwrite each other's changes. */
  private followOtherTabs(event: StorageEvent): void {
    const theirs = versionIn(event, this.draft);
    if (theirs && hasParted(this.draft, theirs)) {
      this.draft = copyOf(this.draft);
      this.store();
      notify(PARTED);
    } else if (theirs) {
      this.draft = theirs;
      this.editor.follow(theirs.text);
    }
    this.picker.show(this.draft);
  }
}
