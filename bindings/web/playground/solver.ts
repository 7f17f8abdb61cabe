// One worker, of whose jobs only the latest counts, with its progress and its Cancel button.

import type { Failure } from "../js/errors.js";
import { button, el, fill } from "./dom.js";
import { ruleFileName } from "./house.js";
import type { Jobs, Sections } from "./jobs.js";
import type { Reply, Request } from "./worker.js";

declare const WORKER_SOURCE: string;

/** A job that is no longer wanted may run until it is this old, as a new worker costs time too. */
const MILLISECONDS_OF_GRACE = 120;
/** Work that is over sooner shows no progress. */
const MILLISECONDS_OF_PATIENCE = 400;

export type Outcome<T> =
  | { result: T; failure?: undefined; isCancelled?: undefined }
  | { result?: undefined; failure: Failure; isCancelled?: undefined }
  | { result?: undefined; failure?: undefined; isCancelled: true };

interface Job {
  request: Request;
  finish(outcome: Outcome<unknown>): void;
  see?(soFar: Sections): void;
}

export class Solver {
  static module: WebAssembly.Module;
  private static url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

  private worker?: Worker;
  private running?: Job & { started: number };
  private wanted?: Job;
  private timers: number[] = [];
  private readonly task = el("span");
  private readonly bar = el("progress", { ariaLabel: "Progress" });
  private readonly cancelButton = button("Cancel", () => this.cancel());
  /** Shows the progress of a long job, and is empty otherwise. */
  readonly element = el("div", { className: "progress" });

  /**
   * The promise never settles if a later job takes the place of this one. `see` gets the sections
   * of a result that grows.
   */
  run<Name extends keyof Jobs>(
    job: Name,
    input: Parameters<Jobs[Name]>[0],
    see?: Job["see"],
  ): Promise<Outcome<ReturnType<Jobs[Name]>>> {
    return new Promise((finish) => {
      this.wanted = {
        request: { job, input, ruleFileName: ruleFileName() },
        finish: finish as Job["finish"],
        see,
      };
      if (!this.running) return this.next();
      this.after(this.running.started + MILLISECONDS_OF_GRACE - performance.now(), () =>
        this.restart(),
      );
    });
  }

  cancel(): void {
    const cancelled = this.wanted;
    this.abandon();
    cancelled?.finish({ isCancelled: true });
  }

  /** Stops any job, and never answers it. */
  abandon(): void {
    this.wanted = undefined;
    if (this.running) this.restart();
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    this.timers.splice(0).forEach(clearTimeout);
    fill(this.element);
    this.running = this.wanted && { ...this.wanted, started: performance.now() };
    if (!this.running) return;
    this.task.textContent = "Working";
    this.bar.removeAttribute("value");
    this.after(MILLISECONDS_OF_PATIENCE, () =>
      fill(this.element, this.task, this.bar, this.cancelButton),
    );
    (this.worker ??= this.start()).postMessage(this.running.request);
  }

  private start(): Worker {
    const worker = new Worker(Solver.url);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.hear(data);
    worker.onerror = ({ message }) =>
      this.hear({ failure: { kind: "limit", message: message ?? "the worker failed" } });
    worker.postMessage(Solver.module);
    return worker;
  }

  private hear(reply: Reply): void {
    if ("progress" in reply) {
      [this.task.textContent, this.bar.value] = reply.progress;
      return;
    }
    const done = this.wanted?.request === this.running?.request ? this.wanted : undefined;
    if ("soFar" in reply) return done?.see?.(reply.soFar);
    if (done) this.wanted = undefined;
    // WebAssembly never gives memory back, and may be in disorder once it has run out.
    if ("failure" in reply && reply.failure.kind === "limit") this.restart();
    else this.next();
    done?.finish(reply);
  }

  private after(milliseconds: number, act: () => void): void {
    this.timers.push(window.setTimeout(act, milliseconds));
  }
}
