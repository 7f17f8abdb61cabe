// The type of a question's answer, which follows from its `format`.

import type { Format } from "./options.js";

/** Any question takes `format`, and then gives what the command prints in place of its result. */
export type Formatted<Options, F> = Options & { format?: F };
export type Answer<Result, F> = F extends Format ? string : Result;
export type Choice = Format | undefined;
