// The list of presets, and of the visitor's own rules.

import { type Game, presetsByKind } from "./catalogue.js";
import { differences } from "./differences.js";
import { el, fill } from "./dom.js";
import { type Draft, drafts, isPreset, newDraft } from "./drafts.js";
import { at, readToml } from "./toml.js";

const LONGEST_NAME = 40;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Enough to tell it from the visitor's other rules. */
export function title({ text, base, preset, file, changed }: Draft): string {
  const name = String(at(readToml(text) ?? readToml(base), "name") ?? preset ?? "Rules").slice(
    0,
    LONGEST_NAME,
  );
  const [first, ...others] = differences(text, base);
  const what = first
    ? `${first.slice(0, LONGEST_NAME)}${others.length > 0 ? `, and ${others.length} more` : ""}; `
    : "";
  return `${file ?? `Your ${name.replace(/^My /, "")}`} (${what}${when.format(changed)})`;
}

export class Picker {
  private readonly own = el("optgroup", { label: "Your rules" });

  constructor(
    private readonly select: HTMLSelectElement,
    open: (draft: Draft) => void,
  ) {
    const option = ({ preset, about }: Game) =>
      el("option", { value: preset, title: about }, `${preset}: ${about}`);
    const kinds = presetsByKind().map(({ title, games }) =>
      el("optgroup", { label: title }, ...games.map(option)),
    );
    fill(select, this.own, ...kinds);
    select.onchange = () =>
      open(drafts().find((it) => it.id === select.value) ?? newDraft({ preset: select.value }));
  }

  show(current: Draft): void {
    // This runs at each keystroke, and a title takes a reading of two rule files.
    const known = new Map([...this.own.querySelectorAll("option")].map((it) => [it.id, it]));
    const option = (draft: Draft) => {
      const id = `${draft.id}-${draft.changed}`;
      return known.get(id) ?? el("option", { id, value: draft.id }, title(draft));
    };
    fill(this.own, ...drafts().map(option));
    this.own.hidden = !this.own.hasChildNodes();
    this.select.value = isPreset(current) ? (current.preset ?? "") : current.id;
  }
}
