// Rules in the fragment of a link: `#preset=NAME&rules=TEXT`, deflated and then in base64url.

import { type Draft, isPreset } from "./drafts.js";

/** That of a rule file. A short link could otherwise unpack to fill the memory. */
const MOST_BYTES = 1_000_000;

export async function linkTo(draft: Draft): Promise<string> {
  const fields = new URLSearchParams(draft.preset ? { preset: draft.preset } : {});
  if (!isPreset(draft)) {
    const packed = new Blob([draft.text]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    fields.set("rules", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `${location.href.split("#")[0]}#${fields}`;
}

/** Rejects a link that is damaged. */
export async function readLink(fragment: string): Promise<{ preset?: string; text?: string }> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [preset, rules] = [fields.get("preset") ?? undefined, fields.get("rules")];
  if (rules === null) return { preset };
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
    text: (await new Response(unpacked.pipeThrough(limit)).text()).replace(/\r\n?/g, "\n"),
  };
}
