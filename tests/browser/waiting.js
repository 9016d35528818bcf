// Waits by polling. The pages forbid `eval`, which Puppeteer's `waitForFunction` needs in Firefox.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/**
 * Waits until something holds, or half a minute has passed.
 * @param {() => Promise<unknown>} holds
 */
export async function until(holds) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline && !(await holds()); ) await setTimeout(10);
}

/**
 * Waits as `until` does, and fails if it never holds.
 * @param {() => Promise<unknown>} holds
 */
export async function eventually(holds) {
  await until(holds);
  assert.ok(await holds(), `never held: ${holds}`);
}
