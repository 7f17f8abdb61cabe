// The WebAssembly, unpacked as a browser does it.

import { XzReadableStream } from "xz-decompress";

import packed from "../generated/xz.js";

export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const stream = new XzReadableStream(new Blob([bytes]).stream());
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
