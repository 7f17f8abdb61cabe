// A report page that is downloaded alone, and so carries the files that it links to.

import { markedForExcel } from "./csv.js";

/** A page that is larger is hard to send. */
const MOST_CHARACTERS = 5_000_000;
/** Users' text is escaped, so it never matches these. */
const LINK = /<a href="([\w-]+\.(csv|svg))">\1<\/a>/g;
const LEAD = /(?<=<section id="files"><h2>Files<\/h2>)<p>.*?<\/p>/;
const CARRIED =
  "<p>This page rounds its decimals. It carries these tables, which have every row at full precision.</p>";

/** `read` gives the text of a file of the same report. */
export function withItsFiles(page: string, read: (name: string) => string): string {
  let room = MOST_CHARACTERS;
  const carried = (name: string, extension: string) => {
    const text = encodeURIComponent(markedForExcel(name, read(name)));
    const type = extension === "csv" ? "text/csv" : "image/svg+xml";
    return `<a download="${name}" href="data:${type};charset=utf-8,${text}">${name}</a>`;
  };
  const known = new Map<string, string>();
  return page.replace(LEAD, CARRIED).replace(LINK, (_, name: string, extension: string) => {
    const link = known.get(name) ?? carried(name, extension);
    known.set(name, link);
    if (link.length > room) return `${name} (too large for this page; the playground has it)`;
    room -= link.length;
    return link;
  });
}
