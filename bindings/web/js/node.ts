// The package in Node, where rules may be paths.

import { initSync } from "../generated/hotdice_web.js";
import packed from "../generated/gzip.js";
import { useDisk } from "./disk.js";

// An import would become a `require`, which fails once a bundler has put this in an ES module.
const fs = process.getBuiltinModule("node:fs");
const { gunzipSync } = process.getBuiltinModule("node:zlib");

initSync({ module: gunzipSync(Buffer.from(packed, "base64")) });
useDisk({
  isFile: (path) => fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() === false,
  read: (path) => fs.readFileSync(path),
});

export * from "./index.js";
