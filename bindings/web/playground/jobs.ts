// The work that the page hands to workers.

import type { Answer } from "../generated/hotdice_web.js";
import { withAnswer } from "../js/call.js";
import type { AnalyzeResult, CompareResult, Contender, Row, ScoreResult } from "../js/results.js";
import { type Face, Rules } from "../js/rules.js";
import { RULE_FILE } from "./house.js";

/** The HTML of each section of a report, by its title. The library has escaped all users' text. */
export type Sections = Record<string, string>;
export type Figures = Pick<Contender, "n" | "mean" | "bust" | "turn_points" | "turn_bust">;
export type Progress = (task: string, share: number) => void;

export interface Analysis {
  text: string;
  dice: number;
  faces: readonly Face[];
  hasPips: boolean;
  warnings: readonly string[];
  /** The combinations that fit some roll, and are in the best partition of none. */
  outpaid: string[];
  figures: Figures;
  sections: Sections;
  change?: Change;
}

export interface Change {
  before: Figures;
  sections: Sections;
}

export interface Solved {
  sections: Sections;
  files: Record<string, string>;
}

/** A report whose files can be downloaded. */
export interface Report {
  question: "analyze" | "compare" | "turn";
  text: string;
  base: string;
}

const sections = (answer: Answer): Sections => Object.fromEntries(JSON.parse(answer.sections()));
const house = (text: string) => Rules.fromToml(text, RULE_FILE);

export function jobs(progress: Progress) {
  const ask = <T>(question: string, keywords: object, use: (answer: Answer) => T) =>
    withAnswer(question, keywords, { progress, warn() {}, isPlayground: true }, use);

  const compare = <T>(text: string, base: string, use: (answer: Answer) => T) => {
    const rules = [Rules.fromToml(base, "Before"), Rules.fromToml(text, "Now")];
    return ask("compare", { rules, skip_card: true }, use);
  };

  /** The rules that were opened may themselves be wrong, or too large. */
  function change(text: string, base: string): Change | undefined {
    try {
      return compare(text, base, (answer) => {
        const result: CompareResult = JSON.parse(answer.text("json"));
        return { before: result.rules[0], sections: sections(answer) };
      });
    } catch {
      return undefined;
    }
  }

  function outpaid(rules: Rules): string[] {
    const read = (answer: Answer): Row[] => JSON.parse(answer.text("json"));
    const rows = ask("table", { rules, name: "combinations" }, read);
    const where = (column: string) =>
      new Set(rows.filter((it) => it[column]).map((it) => String(it.combination)));
    const used = where("used");
    return [...where("available")].filter((name) => !used.has(name));
  }

  function report<T>({ question, text, base }: Report, use: (answer: Answer) => T): T {
    if (question === "compare") return compare(text, base, use);
    const keywords = question === "turn" ? { out: true } : { skip_card: true };
    return ask(question, { rules: house(text), ...keywords }, use);
  }

  return {
    analyze({ text, base }: { text: string; base: string }): Analysis {
      const rules = house(text);
      const found = ask("analyze", { rules, skip_card: true }, (answer) => {
        const { summary, turn }: AnalyzeResult = JSON.parse(answer.text("json"));
        const { mean, bust } = summary[summary.length - 1] as Pick<Figures, "mean" | "bust">;
        const ofTurn = {
          turn_points: turn?.expected_points ?? null,
          turn_bust: turn?.bust ?? null,
        };
        return { figures: { n: rules.dice, mean, bust, ...ofTurn }, sections: sections(answer) };
      });
      const { dice, faces, has_pips: hasPips, warnings } = rules;
      return {
        text,
        dice,
        faces,
        hasPips,
        warnings,
        outpaid: outpaid(rules),
        ...found,
        change: text === base ? undefined : change(text, base),
      };
    },

    score: ({ text, roll }: { text: string; roll: string }) =>
      ask("score", { rules: house(text), roll }, (answer) => {
        const { dice }: ScoreResult = JSON.parse(answer.text("json"));
        return { dice, sections: sections(answer) };
      }),

    advise: ({ text, keywords }: { text: string; keywords: object }) =>
      ask("advise", { rules: house(text), ...keywords }, sections),

    game: ({ text, full }: { text: string; full: boolean }) =>
      ask("game", { rules: house(text), full }, (answer): Solved => {
        const tables = answer.document_names().filter((name) => name.endsWith(".csv"));
        return {
          sections: sections(answer),
          files: Object.fromEntries(tables.map((it) => [it, answer.document(it)])),
        };
      }),

    names: (of: Report) => report(of, (answer) => answer.document_names()),

    file: (of: Report & { name: string }) => report(of, (answer) => answer.document(of.name)),
  };
}

export type Jobs = ReturnType<typeof jobs>;
