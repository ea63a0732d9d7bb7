// Uses the page as a person does, with the real mouse and keyboard, and finds controls by their labels.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Control, TestHook } from "../../web/page/viewer.ts";

declare const cellproof: TestHook;

// Generous, because software rendering shares two cores with the engine. Only a failure waits this long.
const patience = Number(process.env.CELLPROOF_PATIENCE ?? 90_000);

function matches(text: string, wanted: string | RegExp) {
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}

export class Driver {
  constructor(readonly page: Page) {}

  /** Loads the page afresh, and waits for its engine. */
  async load(address = "/") {
    await this.page.goto(new URL(address, this.page.url()).href);
    await this.page.waitForFunction(() => "cellproof" in window && cellproof.state() !== "null");
  }

  screen() {
    return this.page.evaluate(() => cellproof.screen());
  }

  async text() {
    return (await this.screen()).texts.join("\n");
  }

  /** The engine's state, as in src/model/state.hpp. */
  async state() {
    return JSON.parse(await this.page.evaluate(() => cellproof.state()));
  }

  /** Waits until `find` gives something, and otherwise fails with what is on screen. */
  async until<Found>(what: string, find: () => Promise<Found | undefined | false>): Promise<Found> {
    for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(30)) {
      const found = await find();
      if (found) return found;
      const notice = this.page.locator("#notice");
      if (await notice.isVisible()) assert.fail(await notice.innerText());
    }
    assert.fail(`Waited in vain for ${what}. The screen says:\n${await this.text()}`);
  }

  async waitForText(wanted: string | RegExp) {
    await this.until(`the text ${wanted}`, async () => matches(await this.text(), wanted));
  }

  /** Waits until the page has drawn everything and is idle. */
  async settle() {
    await this.until("the page to settle", () => this.page.evaluate(() => cellproof.settled()));
  }

  /** Waits for an enabled control with exactly this label, or one that matches, and scrolls it into view. */
  control(label: string | RegExp): Promise<Control> {
    return this.until(`the control ${label}`, async () => {
      const named = (await this.screen()).controls.filter(
        (control) =>
          control.enabled && (typeof label === "string" ? control.label === label : label.test(control.label)),
      );
      const found = named.find((control) => control.visible) ?? named.at(0);
      if (!found || found.visible) return found;
      const middle = (this.page.viewportSize()?.height ?? 0) / 2;
      await this.page.mouse.move(found.x + found.width / 2, middle);
      await this.page.mouse.wheel(0, Math.sign(found.y - middle) * 200);
      await this.frames();
    });
  }

  async hover(label: string | RegExp) {
    const { x, y, width, height } = await this.control(label);
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.frames();
  }

  async click(label: string | RegExp) {
    await this.hover(label);
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.frames();
  }

  /** Opens a step, and one of its tabs. */
  async go(step: string, tab?: string) {
    await this.click(step);
    if (tab) await this.click(tab);
  }

  async choose(label: string, option: string | RegExp) {
    await this.click(label);
    await this.click(option);
  }

  async type(label: string, text: string) {
    await this.click(label);
    await this.enter(text);
  }

  /** Into the field that is open. */
  async enter(text: string) {
    await this.page.locator("#text-entry").fill(text);
    await this.page.keyboard.press("Enter");
    await this.frames();
  }

  async press(key: string) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  /** The label of the control with the keyboard's focus, as a screen reader hears it. */
  async focus() {
    return (await this.page.locator("#canvas").getAttribute("aria-label")) ?? "";
  }

  /** Presses `key` until the control has the focus, which must bring it into view. */
  async reach(label: string, key = "Tab") {
    const find = async () => (await this.screen()).controls.filter((control) => control.label === label);
    await this.until(`the control ${label}`, async () => (await find()).some((control) => control.enabled));
    const visited = [];
    while ((await this.focus()) !== label) {
      assert.ok(visited.length < 100, `${key} went through ${visited.join(", ")}, but not to ${label}.`);
      await this.press(key);
      visited.push(await this.focus());
    }
    assert.ok(
      (await find()).some((control) => control.visible),
      `${label} is out of view.`,
    );
  }

  /** Puts fingers down at the first list of spots, moves them through the others, and lifts them. */
  async touch(...steps: { x: number; y: number }[][]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [step, spots] of [...steps, []].entries()) {
      const type = step === 0 ? "touchStart" : step < steps.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: spots.map(({ x, y }, id) => ({ x, y, id })),
      });
      await this.frames();
    }
    await this.settle();
  }

  /** Clicks a button that opens the file dialog, and chooses files or a folder. */
  async pick(label: string, paths: string | string[]) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(label)]);
    await chooser.setFiles(paths);
  }

  /** Drops files or folders from outside the browser. */
  async drop(files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 400,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Clicks the button below the panel, and waits for the study to finish. */
  async run() {
    await this.click(/^(Run|Continue) the study$/);
    await this.finished();
  }

  async finished() {
    await this.until("the study to finish", async () => {
      const { complete, activity, error } = await this.state();
      assert.equal(error, null);
      return complete && activity === "idle";
    });
    await this.settle();
  }

  /** Freezes the finished study, opens the key, and returns the summary. */
  async openKey() {
    for (const label of ["Blind test", "Scores", "Freeze the study", "Open the key"]) await this.click(label);
    await this.until("the scores", async () => (await this.state()).summary.seconds.score !== undefined);
    await this.settle();
    return (await this.state()).summary;
  }

  /** Clicks a button that saves a file, and returns the file's path. */
  async download(label: string | RegExp) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(label)]);
    return download.path();
  }

  async screenshot(path?: string) {
    await this.settle();
    return this.page.screenshot({ path });
  }

  /** Lets the viewer take in the input so far. Unlike `settle`, this also ends while a study runs. */
  private async frames() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
  }
}
