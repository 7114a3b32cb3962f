import { signal } from "@preact/signals";
import type { FromWorker, Methods, ToWorker } from "./protocol.ts";

export type EngineStatus =
  | { state: "idle" }
  | { state: "loading"; fraction: number }
  | { state: "ready" }
  | { state: "failed"; reason: string };

/** A call ended because the Worker did, which says nothing about the call's own argument. */
export class EngineStopped extends Error {}

interface PendingCall {
  /** After this many milliseconds with no answer and no more of the engine, the Worker counts as stuck. */
  patience?: number;
  watchdog?: ReturnType<typeof setTimeout>;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The engine in its Worker. It loads on the first call, and again on the first call after a crash. It may answer a check while it is still loading. */
export class Engine {
  readonly status = signal<EngineStatus>({ state: "idle" });
  /** How much of its input the engine has read, from 0 to 1, during a long check. */
  readonly progress = signal(0);
  #worker?: Worker;
  #calls = new Map<number, PendingCall>();
  #lastId = 0;

  /** Loads the engine, unless it is loading or ready. This is also how a failed load is retried. */
  start(): void {
    if (this.#worker) return;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message || "its script could not be fetched");
    };
    this.#worker = worker;
    this.status.value = { state: "loading", fraction: 0 };
  }

  /** Ends the Worker and every call in it. */
  stop(reason: string): void {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    for (const id of this.#calls.keys()) this.#take(id)?.reject(new EngineStopped(reason));
    this.status.value = this.status.peek().state === "ready" ? { state: "idle" } : { state: "failed", reason };
  }

  call<M extends keyof Methods>(method: M, argument: Methods[M][0], patience?: number): Promise<Methods[M][1]> {
    return new Promise((resolve, reject) => {
      const status = this.status.peek();
      if (status.state === "failed") return reject(new EngineStopped(status.reason));
      this.start();
      const message: ToWorker = { id: ++this.#lastId, method, argument };
      const call: PendingCall = { patience, resolve, reject };
      this.#calls.set(message.id, call);
      this.#worker?.postMessage(message);
      this.#watch(call);
    });
  }

  /** Waits until all of the engine has loaded. */
  async ready(): Promise<void> {
    if (this.status.peek().state !== "ready") await this.call("releases", null);
  }

  #watch(call: PendingCall): void {
    clearTimeout(call.watchdog);
    if (call.patience) call.watchdog = setTimeout(() => this.stop("it gave no answer in time"), call.patience);
  }

  #take(id: number): PendingCall | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    clearTimeout(call?.watchdog);
    return call;
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case "progress":
      case "ready":
        for (const call of this.#calls.values()) this.#watch(call);
        this.status.value = message.type === "ready" ? { state: "ready" } : { state: "loading", fraction: message.fraction };
        break;
      case "read":
        this.progress.value = message.fraction;
        break;
      case "stopped":
        this.stop(message.reason);
        break;
      case "result":
        this.#take(message.id)?.resolve(message.result);
        break;
      case "error":
        this.#take(message.id)?.reject(new Error(message.reason));
    }
  }
}
