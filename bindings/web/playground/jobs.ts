// The work that the page hands to workers.

import type { Answer } from "../generated/hotdice_web.js";
import { answerTo, withAnswer } from "../js/call.js";
import { callWasm } from "../js/errors.js";
import type {
  AdviseResult,
  AnalyzeResult,
  CompareResult,
  Contender,
  Row,
  ScoreResult,
  TurnResult,
} from "../js/results.js";
import { type Face, Rules } from "../js/rules.js";
import { attempt } from "./attempt.js";
import { fillsAmong } from "./fills.js";
import { house } from "./house.js";
import { type Pieces, piecesOf } from "./pieces.js";
import { adviserJobs } from "./play/adviser-jobs.js";
import { refereeJobs } from "./play/referee-jobs.js";
import { withItsFiles } from "./whole-page.js";

/** The HTML of each section of a report, by its title. The library has escaped all users' text. */
export type Sections = Record<string, string>;
export type Figures = Pick<
  Contender,
  "mean" | "bust" | "turn_points" | "turn_bust" | "opening_bust"
>;
type ThrowFigures = Pick<Figures, "mean" | "bust">;
export type Progress = (task: string, share: number) => void;

export interface Analysis {
  text: string;
  dice: number;
  faces: readonly Face[];
  hasPips: boolean;
  pieces: Pieces;
  warnings: readonly string[];
  /** The combinations that fit some roll, and are in the best partition of none. */
  outpaid: string[];
  figures: Figures;
  /** Those of the rules that these started from, if they differ and could be worked out. */
  before?: Figures;
  /** Only those of the report that was asked for, as each takes time. */
  reports: Partial<Record<Shown, Sections>>;
}

/** The reports whose sections fill the tabs. */
export type Shown = "analyze" | "compare";

interface Edit {
  text: string;
  base: string;
  /** What the page knows of `base` already. It has no figures if they could not be worked out. */
  ofBase?: { figures?: Figures };
  /** The report of the tab in view, if it is made of one. */
  shown?: Shown;
}

export interface Solved {
  sections: Sections;
  files: Record<string, string>;
}

/** A report whose files can be downloaded. */
export interface Report {
  question: Shown | "turn" | "review";
  text: string;
  base: string;
}

const parseSections = (json: string): Sections => Object.fromEntries(JSON.parse(json));
const sections = (answer: Answer) => parseSections(answer.sections());

function ofTheWholeHand(summary: Row[]): ThrowFigures {
  const { mean, bust } = summary[summary.length - 1] as ThrowFigures;
  return { mean, bust };
}

const versions = (base: string, text: string) => [
  Rules.fromToml(base, "Before"),
  Rules.fromToml(text, "Now"),
];

/** `soFar` gets the sections of a result each time that it grows. */
export function jobs(progress: Progress, soFar: (sections: Sections) => void) {
  const see = (json: string) => soFar(parseSections(json));
  const hooks = { progress, see, note() {}, warn() {}, isPlayground: true };
  const ask = <T>(question: string, keywords: object, use: (answer: Answer) => T) =>
    withAnswer(question, keywords, hooks, use);

  const compare = <T>(text: string, base: string, use: (answer: Answer) => T) =>
    ask("compare", { rules: versions(base, text), skip_card: true }, use);

  /** The last analysis is kept, as the next job often wants other parts of it. */
  let kept: { rules: Rules; answer: Answer } | undefined;

  function analysisOf(rules: Rules): Answer {
    if (kept?.rules.text === rules.text && kept.rules.origin === rules.origin) return kept.answer;
    kept?.answer.free();
    kept = undefined;
    kept = { rules, answer: answerTo("analyze", { rules, skip_card: true }, hooks) };
    return kept.answer;
  }

  function analyzed(text: string, withSections: boolean) {
    return report({ question: "analyze", text, base: text }, (answer) => {
      const { summary, turn }: AnalyzeResult = JSON.parse(answer.text("json"));
      const ofTurn = { turn_points: turn?.expected_points ?? null, turn_bust: turn?.bust ?? null };
      const opening_bust = turn?.opening?.bust ?? turn?.bust;
      const reports: Analysis["reports"] = withSections ? { analyze: sections(answer) } : {};
      return { figures: { ...ofTheWholeHand(summary), ...ofTurn, opening_bust }, reports };
    });
  }

  function compared(text: string, base: string) {
    return compare(text, base, (answer) => {
      const [before, figures] = (JSON.parse(answer.text("json")) as CompareResult).rules;
      return { before, figures, reports: { compare: sections(answer) } };
    });
  }

  const table = (rules: Rules, name: string) =>
    ask("table", { rules, name }, (answer): Row[] => JSON.parse(answer.text("json")));

  function outpaid(rules: Rules): string[] {
    const rows = table(rules, "combinations");
    const where = (column: string) =>
      new Set(rows.filter((it) => it[column]).map((it) => String(it.combination)));
    const used = where("used");
    return [...where("available")].filter((name) => !used.has(name));
  }

  function report<T>({ question, text, base }: Report, use: (answer: Answer) => T): T {
    if (question === "compare") return compare(text, base, use);
    const rules = house(text);
    if (question === "analyze") return callWasm(() => use(analysisOf(rules)));
    return ask(question, question === "turn" ? { rules, out: true } : { rules }, use);
  }

  return {
    ...refereeJobs(hooks),
    ...adviserJobs(hooks),

    throwFigures: ({ text }: { text: string }) => ofTheWholeHand(table(house(text), "summary")),

    analyze({ text, base, ofBase, shown }: Edit): Analysis {
      const rules = house(text);
      const { dice, faces, has_pips: hasPips, warnings } = rules;
      const pieces = piecesOf(text);
      const about = { text, dice, faces, hasPips, pieces, warnings, outpaid: outpaid(rules) };
      // The rules that were opened may themselves be wrong, or too large.
      const known = () => ofBase ?? attempt(() => analyzed(base, false));
      const before = text === base ? undefined : known()?.figures;
      if (before && shown === "compare") return { ...about, ...compared(text, base) };
      return { ...about, before, ...analyzed(text, shown !== undefined) };
    },

    /** Its sections all go to `soFar`. */
    reviewRules: ({ text, before, full }: { text: string; before?: string; full: boolean }) =>
      ask("review", { rules: before ? versions(before, text) : house(text), full }, () => true),

    score: ({ text, roll, held }: { text: string; roll: string; held?: string }) =>
      ask("score", { rules: house(text), roll, held }, (answer) => {
        const { dice }: ScoreResult = JSON.parse(answer.text("json"));
        return { dice, sections: sections(answer) };
      }),

    advise: ({ text, keywords }: { text: string; keywords: object }) =>
      ask("advise", { rules: house(text), ...keywords }, (answer) => {
        const { options }: AdviseResult = JSON.parse(answer.text("json"));
        return { sections: sections(answer), fills: fillsAmong(options) };
      }),

    fractions: ({ text }: { text: string }) =>
      ask("turn", { rules: house(text), fractions: true }, (answer) => {
        const { fractions }: TurnResult = JSON.parse(answer.text("json"));
        return fractions!;
      }),

    game: ({ text, keywords }: { text: string; keywords: object }) =>
      ask("game", { rules: house(text), ...keywords }, (answer): Solved => ({
        sections: sections(answer),
        files: Object.fromEntries(JSON.parse(answer.texts(".csv"))),
      })),

    names: (of: Report) => report(of, (answer) => answer.document_names()),

    longSections: (of: Report) => report(of, (answer) => parseSections(answer.long_sections())),

    file: ({ name, ...of }: Report & { name: string }) =>
      report(of, (answer) => {
        const read = (name: string) => answer.document(name);
        return name.endsWith(".html") ? withItsFiles(read(name), read) : read(name);
      }),
  };
}

export type Jobs = ReturnType<typeof jobs>;
