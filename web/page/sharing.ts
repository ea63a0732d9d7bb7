import type { Page } from "./page.ts";

export function startSharing(page: Page): void {
  void page;
}
