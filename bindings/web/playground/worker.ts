// A worker. Its first message is the compiled WebAssembly, and each later one is a job.

import { initSync } from "../generated/hotdice_web.js";
import { type Failure, HotdiceError } from "../js/errors.js";
import { nameRuleFile } from "./house.js";
import { type Jobs, type Progress, type Sections, jobs } from "./jobs.js";

export type Request = { job: keyof Jobs; input: unknown; ruleFileName: string };
export type Reply =
  | { progress: [task: string, share: number] }
  | { soFar: Sections }
  | { result: unknown }
  | { failure: Failure };

const MILLISECONDS_BETWEEN_REPORTS = 100;

const reply = (message: Reply) => postMessage(message);
let reported = 0;

const progress: Progress = (task, share) => {
  if (performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
  reported = performance.now();
  reply({ progress: [task, share] });
};
const known = jobs(progress, (soFar) => reply({ soFar }));

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (!("job" in data)) return void initSync({ module: data });
  nameRuleFile(data.ruleFileName);
  try {
    reply({ result: known[data.job](data.input as never) });
  } catch (error) {
    // Anything else is a lack of memory, or of stack.
    const { kind, message, span } =
      error instanceof HotdiceError
        ? error
        : new HotdiceError({ kind: "limit", message: String(error) });
    reply({ failure: { kind, message, span } });
  }
};
