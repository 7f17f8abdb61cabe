// The visitor's rules, kept in the browser. Each has a key of its own, so that none replaces another.

import { preset_text } from "../generated/hotdice_web.js";
import { attempt } from "./attempt.js";
import { asRuleFileName } from "./house.js";
import { recall, remember } from "./storage.js";

const PREFIX = "hotdice.rules.1.";
const LAST_SHOWN = "hotdice.shown";

export interface Draft {
  id: string;
  /** The preset that it started from, if any. */
  preset?: string;
  /** The name of the file that it came from, if any. */
  file?: string;
  /** The text that it started from. */
  base: string;
  text: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  /** How many changes led to it, which shows when two tabs have changed the same version. */
  edits?: number;
}

/** Holds those that the browser would not store, for as long as the page is open. */
const unstored = new Map<string, Draft>();

export const hasUnstored = () => unstored.size > 0;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Whether another tab's version lacks a change of ours, so that neither may replace the other. */
export function hasParted(ours: Draft, theirs: Draft): boolean {
  return ours.text !== theirs.text && (theirs.edits ?? 0) <= (ours.edits ?? 0);
}

export const copyOf = (draft: Draft): Draft => ({ ...draft, id: newId() });

/** The draft with another text. It is a copy, if another tab has changed the stored one unseen. */
export function edited(draft: Draft, text: string): Draft {
  const stored = drafts().find((it) => it.id === draft.id);
  const next = { ...draft, text, changed: Date.now(), edits: (draft.edits ?? 0) + 1 };
  return stored && stored.text !== draft.text ? copyOf(next) : next;
}

/** What another tab has stored, if that is a version of this draft. */
export function versionIn({ key, newValue }: StorageEvent, { id }: Draft): Draft | undefined {
  const draft = key === PREFIX + id ? attempt((): Draft => JSON.parse(newValue ?? "")) : undefined;
  return typeof draft?.text === "string" ? draft : undefined;
}

/** Where rules come from: a preset, a file or a link. */
export type Source = Partial<Pick<Draft, "preset" | "file" | "text">>;

/** An unknown preset counts as none. */
export function newDraft(from: Source): Draft {
  const ofPreset = attempt(() => preset_text(from.preset ?? ""));
  const base = ofPreset ?? from.text ?? "";
  return {
    id: newId(),
    preset: ofPreset && from.preset,
    file: from.file && asRuleFileName(from.file),
    base,
    text: from.text ?? base,
    changed: Date.now(),
  };
}

export function isPreset(draft: Draft): boolean {
  return draft.preset !== undefined && draft.text === draft.base;
}

/** The latest comes first. */
export function drafts(): Draft[] {
  const keys = attempt(() => Object.keys(localStorage).filter((it) => it.startsWith(PREFIX))) ?? [];
  const stored = keys.flatMap((key) => attempt((): Draft => JSON.parse(localStorage[key])) ?? []);
  const whole = stored.filter((it) =>
    [it.id, it.base, it.text].every((field) => typeof field === "string"),
  );
  return [...unstored.values(), ...whole.filter((it) => !unstored.has(it.id))].sort(
    (a, b) => b.changed - a.changed,
  );
}

export function keep(draft: Draft): void {
  if (isPreset(draft)) return discard(draft);
  unstored.set(draft.id, draft);
  attempt(() => {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    unstored.delete(draft.id);
  });
}

export function discard({ id }: Draft): void {
  unstored.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}

export function markShown({ id, preset }: Draft): void {
  remember("shown", { id, preset });
  attempt(() => localStorage.setItem(LAST_SHOWN, JSON.stringify({ id, preset })));
}

/** What this tab showed before a reload, or else what any tab showed last. */
export function lastShown(): Draft {
  const shown =
    recall<Partial<Draft>>("shown") ??
    attempt((): Partial<Draft> => JSON.parse(localStorage[LAST_SHOWN]));
  const afresh = newDraft({ preset: shown?.preset });
  return (
    drafts().find((it) => it.id === shown?.id) ??
    (afresh.preset ? afresh : newDraft({ preset: "farkle" }))
  );
}
