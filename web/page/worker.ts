// Runs the engine, away from the page's own thread.
import { handle, initSync } from "../generated/engine.js";
import type { FromWorker, Progress, ToWorker } from "./protocol.ts";

const PROGRESS_EVERY_MS = 100;
const OUT_OF_MEMORY =
  "this needs more memory than the browser gives. Try a smaller board or a `limit`, or run it with the command";

let memory: WebAssembly.Memory | undefined;
let panic = "";
let lastProgress = 0;

const send = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });

function report(progress: () => Progress): void {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  send({ kind: "progress", progress: progress() });
}

// The engine calls these: see ../src/host.rs.
Object.assign(globalThis, {
  onCount: (count: number, unit: string) => report(() => ({ text: `${count.toLocaleString("en")} ${unit} so far` })),
  onShare: (done: number, text: string) => send({ kind: "progress", progress: { text, done } }),
  onPanic: (message: string) => void (panic = message),
});

/** Rust ends without a panic only if it is refused memory. */
function reasonFor(error: unknown): string {
  const isMemory = panic ? panic.includes("capacity overflow") : /unreachable|memory|alloc|string length/i.test(String(error));
  return isMemory ? OUT_OF_MEMORY : `the engine failed: ${panic || String(error)}`;
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      memory = initSync(data).memory;
      return;
    }
    const began = performance.now();
    const reply = handle(data.request, data.names, data.contents);
    const [json, output] = [reply.json(), reply.intoOutput() as Uint8Array<ArrayBuffer>];
    const ms = performance.now() - began;
    send({ kind: "reply", json, output, memory: memory?.buffer.byteLength ?? 0, ms }, [output.buffer]);
  } catch (error) {
    send({ kind: "crash", message: reasonFor(error) });
  }
});
