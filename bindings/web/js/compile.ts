// The WebAssembly, unpacked as a browser does it.

import { XzReadableStream } from "xz-decompress";

import packed from "../generated/xz.js";

export async function compile(): Promise<WebAssembly.Module> {
  const stream = new XzReadableStream(new Blob([fromBase85(packed)]).stream());
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** The digits run from `(` to `~`, without `<` and `\`, which a page or a string would misread. */
function fromBase85(text: string): ArrayBuffer {
  const digit = (code: number) => code - 40 - Number(code > 60) - Number(code > 92);
  const bytes = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let word = 0; word < text.length / 5; word++) {
    let value = 0;
    for (let place = 0; place < 5; place++)
      value = 85 * value + digit(text.charCodeAt(5 * word + place));
    bytes.setUint32(4 * word, value);
  }
  return bytes.buffer;
}
