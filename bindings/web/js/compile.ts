// The WebAssembly, unpacked as a browser does it.

import { XzReadableStream } from "xz-decompress";

import packed from "../generated/xz.js";

export async function compile(): Promise<WebAssembly.Module> {
  const stream = new XzReadableStream(new Blob([fromBase91(packed)]).stream());
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** The digits run from `!` to `~`, without `"`, `<` and `\`, which a page or a string would misread. */
export function fromBase91(text: string): Uint8Array<ArrayBuffer> {
  const digit = (place: number) => {
    const code = text.charCodeAt(place);
    return code - 33 - Number(code > 34) - Number(code > 60) - Number(code > 92);
  };
  const pairs = text.length >> 1;
  const bytes = new Uint8Array(((13 * pairs) >> 3) - Number(text.at(-1)));
  let [bits, count, written] = [0, 0, 0];
  for (let pair = 0; pair < pairs; pair++) {
    bits |= (91 * digit(2 * pair) + digit(2 * pair + 1)) << count;
    for (count += 13; count >= 8 && written < bytes.length; count -= 8, bits >>= 8)
      bytes[written++] = bits;
  }
  return bytes;
}
