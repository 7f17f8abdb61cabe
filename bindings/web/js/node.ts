// The package in Node, where rules may be paths.

import fs from "node:fs";
import { gunzipSync } from "node:zlib";

import { initSync } from "../generated/hotdice_web.js";
import packed from "../generated/gzip.js";
import { useDisk } from "./disk.js";

initSync({ module: gunzipSync(Buffer.from(packed, "base64")) });
useDisk({
  isFile: (path) => fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() === false,
  read: (path) => fs.readFileSync(path),
});

export * from "./index.js";
