// The package in a browser or a worker. It is ready once it is imported.

import init from "../generated/hotdice_web.js";
import { compile } from "./compile.js";

await init({ module_or_path: await compile() });

export * from "./index.js";
