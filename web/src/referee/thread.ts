import type { Reply } from "./worker";

interface Job {
  request: string;
  resolve(answer: string): void;
  reject(reason: unknown): void;
}

/** How long a search that nobody wants any more may run on. Most end sooner than a new worker would start. */
const GRACE_MS = 300;
const NOT_LOADED = "The referee could not be loaded. It needs the network once, and then works without.";

/** A worker that answers one request at a time, and is replaced if it fails or its search is no longer wanted. */
export class Thread {
  #worker: Worker | null = null;
  /** The first is being answered. */
  #jobs: Job[] = [];

  #start(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#finish(data);
    worker.onerror = () => this.#finish({ failure: null });
    this.#worker = worker;
    return worker;
  }

  answer(request: string, signal?: AbortSignal): Promise<string> {
    return new Promise((resolve, reject) => {
      const job = { request, resolve, reject };
      signal?.addEventListener("abort", () => this.#withdraw(job));
      if (this.#jobs.push(job) === 1) this.#next();
    });
  }

  #next() {
    const [job] = this.#jobs;
    if (job) this.#start().postMessage(job.request);
  }

  #finish(reply: Reply) {
    const job = this.#jobs.shift();
    if ("answer" in reply) {
      job?.resolve(reply.answer);
    } else {
      job?.reject(new Error(reply.failure ?? NOT_LOADED));
      this.#stop();
    }
    this.#next();
  }

  #stop() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }

  #withdraw(job: Job) {
    const failure = "The question was withdrawn.";
    job.reject(new Error(failure));
    if (this.#jobs[0] === job) setTimeout(() => this.#jobs[0] === job && this.#finish({ failure }), GRACE_MS);
    else this.#jobs = this.#jobs.filter((other) => other !== job);
  }
}
