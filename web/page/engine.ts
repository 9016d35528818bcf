// One worker with the engine in it. It is started on demand, and again after a stop or a crash.
import { fromBase64, piped } from "./bytes.ts";
import { byId } from "./dom.ts";
import type { Fault, FromWorker, Progress, Requests, ToWorker } from "./protocol.ts";

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const KEPT_MEMORY = 256 << 20;

export type Files = ReadonlyMap<string, Uint8Array>;

/** With neither a value nor a fault, it was stopped. */
export interface Reply<T> {
  value?: T;
  fault?: Fault;
  /** What the command would print. */
  output: Uint8Array<ArrayBuffer>;
  /** How long the engine took. */
  ms?: number;
}

interface Call {
  message: ToWorker;
  settle: (reply: Reply<never>) => void;
}

const unpacked = piped(fromBase64(byId("engine").textContent), new DecompressionStream("gzip"));
const compiled = WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
/** Once it is at hand, a call is sent at once, and not after whatever else the page is doing. */
let module: WebAssembly.Module | undefined;
const script = URL.createObjectURL(new Blob([JSON.parse(byId("worker").textContent) as string], { type: "text/javascript" }));

const failed = (message: string): Reply<never> => ({
  fault: { message, text: message, isWarning: false, place: null },
  output: new Uint8Array(),
});

export class Engine {
  onProgress?: (progress: Progress) => void;
  private worker?: Worker;
  /** The first is under way. */
  private calls: Call[] = [];

  call<K extends keyof Requests>(name: K, request: Requests[K][0], files: Files = new Map()): Promise<Reply<Requests[K][1]>> {
    const message = { request: JSON.stringify({ do: name, ...request }), names: [...files.keys()], contents: [...files.values()] };
    return new Promise((settle) => {
      if (this.calls.push({ message, settle }) === 1) this.begin();
    });
  }

  /** Ends every call that is not yet answered. */
  stop(): void {
    if (this.calls.length === 0) return;
    this.dismiss();
    for (const call of this.calls.splice(0)) call.settle({ output: new Uint8Array() });
  }

  private begin(): void {
    const [call] = this.calls;
    if (!call) return;
    if (module) return (this.worker ??= this.hire(module)).postMessage(call.message);
    compiled.then(
      (engine) => {
        module = engine;
        if (this.calls[0] === call) this.begin();
      },
      (error: unknown) => this.hear({ kind: "crash", message: `this browser cannot run the engine: ${String(error)}` }),
    );
  }

  private hire(module: WebAssembly.Module): Worker {
    const worker = new Worker(script);
    const hear = (message: FromWorker): void => void (worker === this.worker && this.hear(message));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = (error) => hear({ kind: "crash", message: `the engine failed: ${error.message}` });
    worker.postMessage({ module } satisfies ToWorker);
    return worker;
  }

  private dismiss(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private hear(message: FromWorker): void {
    if (message.kind === "progress") return this.onProgress?.(message.progress);
    if (message.kind === "crash" || message.memory > KEPT_MEMORY) this.dismiss();
    const call = this.calls.shift();
    this.begin();
    if (message.kind === "crash") call?.settle(failed(message.message));
    else call?.settle({ ...(JSON.parse(message.json) as object), output: message.output, ms: message.ms });
  }
}
