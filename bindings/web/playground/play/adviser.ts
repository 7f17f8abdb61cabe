// The worker that keeps the solved game. Its jobs wait for each other, so that no solve is lost.

import type { Jobs } from "../jobs.js";
import { type Outcome, Solver } from "../solver.js";

export class Adviser {
  private readonly solver = new Solver();
  private queue: Promise<unknown> = Promise.resolve();
  /** Jobs that were asked for before the last cancellation do not start. */
  private cancellations = 0;
  readonly progress = this.solver.element;

  run<Name extends "prepare" | "choose" | "hint" | "review">(
    job: Name,
    input: Parameters<Jobs[Name]>[0],
  ): Promise<Outcome<ReturnType<Jobs[Name]>>> {
    const asked = this.cancellations;
    const outcome = this.queue.then(async () => {
      if (asked !== this.cancellations) return { isCancelled: true } as const;
      const outcome = await this.solver.run(job, input);
      if (outcome.isCancelled && asked === this.cancellations) this.cancellations++;
      return outcome;
    });
    this.queue = outcome;
    return outcome;
  }

  cancel(): void {
    this.cancellations++;
    this.solver.cancel();
  }
}
