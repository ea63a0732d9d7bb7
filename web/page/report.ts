import type { Page } from "./page.ts";

export function startReport(page: Page): void {
  void page;
}
