import type { EngineClient } from "./engine-client.ts";
import type { Page } from "./page.ts";

export function startResultFiles(page: Page<EngineClient>): void {
  void page;
}
