import type { Page } from "./page.ts";

export function startGraphics(page: Page): void {
  void page;
}
