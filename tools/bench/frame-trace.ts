// The processor time of each frame, from Chromium's trace. A clock in the page also counts the waits for a free core.
import type { Page } from "playwright-core";

/** Times are in microseconds. `tdur` is the time that the thread ran. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

const frameName = "FireAnimationFrame";

/** The milliseconds of each frame, with all that the main thread did since the frame before. */
export function workOfFrames(events: TraceEvent[]): number[] {
  const main = events.find(({ name }) => name === frameName);
  const spans = events
    .filter(({ pid, tid, dur }) => pid === main?.pid && tid === main.tid && dur !== undefined)
    .sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
  const frames: number[] = [];
  let work = 0;
  let countedUntil = 0;
  for (const { name, ts, dur = 0, tdur = 0 } of spans) {
    if (ts >= countedUntil) {
      work += tdur / 1000;
      countedUntil = ts + dur;
    }
    if (name !== frameName) continue;
    frames.push(work);
    work = 0;
  }
  return frames;
}

/** Returns the way to end the trace and get its frames. */
export async function traceFrames(page: Page): Promise<() => Promise<number[]>> {
  const devtools = await page.context().newCDPSession(page);
  const events: TraceEvent[] = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...(value as unknown as TraceEvent[])));
  await devtools.send("Tracing.start", { categories: "-*,devtools.timeline" });
  return async () => {
    const delivered = new Promise((resolve) => devtools.once("Tracing.tracingComplete", resolve));
    await devtools.send("Tracing.end");
    await delivered;
    return workOfFrames(events);
  };
}
