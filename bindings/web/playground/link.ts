// Rules in the fragment of a link: `#preset=NAME&file=NAME&rules=TEXT`, deflated and in base64url.

import { type Draft, type Source, isPreset } from "./drafts.js";

/** That of a rule file. A short link could otherwise unpack to fill the memory. */
const MOST_BYTES = 1_000_000;

export async function linkTo(draft: Draft): Promise<string> {
  const fields = new URLSearchParams(draft.preset ? { preset: draft.preset } : {});
  if (!isPreset(draft)) {
    if (draft.file) fields.set("file", draft.file);
    const packed = new Blob([draft.text]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    fields.set("rules", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  // A chat would take a last dash or underscore for punctuation, and leave it out of the link.
  if (/[-_]$/.test(String(fields))) fields.set("end", "1");
  return `${location.href.split("#")[0]}#${fields}`;
}

/** Rejects a link that is damaged. */
export async function readLink(fragment: string): Promise<Source> {
  const fields = new URLSearchParams(fragment.slice(1));
  // A link in a sentence is often copied with the full stop, bracket or quote that follows it.
  const [preset, rules] = ["preset", "rules"].map((key) =>
    fields
      .get(key)
      ?.match(/^[\w\s/-]*/)?.[0]
      .trim(),
  );
  if (rules === undefined) return { preset };
  const bytes = Uint8Array.from(atob(rules.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("the rules are too long");
      stream.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return {
    preset,
    file: fields.get("file") ?? undefined,
    text: (await new Response(unpacked.pipeThrough(limit)).text()).replace(/\r\n?/g, "\n"),
  };
}
