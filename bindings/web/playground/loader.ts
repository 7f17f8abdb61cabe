// Unpacks the page's script and the WebAssembly. Unpacked, the script would take the page past 3 MB.

import { compile, fromBase91 } from "../js/compile.js";
import { showFailureToStart } from "./dom.js";

/** The bundle of `main.ts`, as gzip in base 91. */
declare const PACKED_SCRIPT: string;

declare global {
  /** Set here, before `main.ts` runs. */
  var compiled: WebAssembly.Module;
}

async function unpack(packed: string): Promise<string> {
  const bytes = fromBase91(packed);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).text();
}

async function load(): Promise<void> {
  const [text, module] = await Promise.all([unpack(PACKED_SCRIPT), compile()]);
  globalThis.compiled = module;
  // The page's policy allows this script by its hash.
  document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
}

load().catch(showFailureToStart);
