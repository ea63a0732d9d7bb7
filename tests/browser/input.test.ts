import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

async function centreOf(driver: Driver, label: string | RegExp) {
  const { x, y, width, height } = await driver.control(label);
  return [x + width / 2, y + height / 2] as const;
}

/** Leaves the text in the field, as someone does who goes straight on to a button. */
async function fill(driver: Driver, label: string, text: string) {
  await driver.click(label);
  await driver.page.locator("#text-entry").fill(text);
}

/** The engine hears nothing until `act` is done, as on a busy machine. */
async function withSlowEngine(driver: Driver, act: () => Promise<unknown>) {
  const release = await driver.page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held: [Worker, unknown][] = [];
    Worker.prototype.postMessage = function (message) {
      held.push([this, message]);
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, message] of held) worker.postMessage(message);
    };
  });
  await act();
  await release.evaluate((call) => call());
}

async function downloadedText(driver: Driver, act: () => Promise<unknown>) {
  const [download] = await Promise.all([driver.page.waitForEvent("download"), act()]);
  return readFileSync(await download.path(), "utf8");
}

test("input is never dropped", async (t) => {
  const driver = await openPage(t, { hasTouch: true });
  const { page } = driver;

  await t.test("file dialogs open within the click, tap or key, as Safari demands", async () => {
    const events = await page.evaluateHandle(() => {
      const seen: unknown[] = [];
      HTMLInputElement.prototype.click = () => void seen.push(window.event?.isTrusted && window.event.type);
      return seen;
    });
    await driver.click("Choose files");
    await page.touchscreen.tap(...(await centreOf(driver, "Choose a folder")));
    await driver.reach("Choose files", "Shift+Tab");
    await driver.press("Enter");
    assert.deepEqual(await events.jsonValue(), ["mouseup", "touchend", "keydown"]);
  });

  const rows = [...groupRows(0, 40), ...groupRows(1, 30)];
  const symbols = rows[0].map((_, gene) => ({ 0: "CD79A", 5: "CD79B", 10: "MS4A1" })[gene] ?? `G${gene}`);
  await driver.drop([writeMatrix(join(scratchFolder(), "cells"), rows, symbols)]);
  await driver.finished();
  await driver.click("Advanced");

  await t.test("a press counts although its control moves away before the release", async () => {
    await fill(driver, "Told k", "three");
    const [x, y] = await centreOf(driver, "Gates");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await driver.waitForText("“three” is not a number");
    assert.ok((await driver.control("Gates")).y > y);
    await page.mouse.up();
    await driver.settle();
    assert.doesNotMatch(await driver.text(), /Start from/);
    assert.doesNotMatch(await driver.text(), /is not a number/);
    await driver.click("Plan");
  });

  await t.test("a press that is dragged off its control does not count", async () => {
    await driver.hover("Gates");
    await page.mouse.down();
    await page.mouse.move(600, 5);
    await page.mouse.up();
    await driver.settle();
    assert.match(await driver.text(), /Start from/);
  });

  await t.test("the Space that opens a field is not typed, and the next key is", async () => {
    await driver.reach("Told k");
    await page.keyboard.type(" 2");
    assert.equal(await page.locator("#text-entry").inputValue(), "2");
    await driver.press("Enter");
  });

  await driver.run();

  await t.test("notes typed just before Save the page are in it", async () => {
    await driver.click("Share");
    for (const [notes, keys] of [
      ["Left in the field", []],
      ["Entered first", ["Enter"]],
    ] as const) {
      const button = await centreOf(driver, /^Save the page \(/);
      await fill(driver, "Notes for the reader", notes);
      const html = await downloadedText(driver, () =>
        withSlowEngine(driver, async () => {
          for (const key of keys) await driver.press(key);
          await page.mouse.click(...button);
        }),
      );
      assert.ok(html.includes(notes));
    }
  });

  await t.test("a press waits for the rerun that the text before it starts", async () => {
    await driver.go("Cell types", "Naming");
    await driver.choose("Names from", "Your own markers");
    await driver.click("Add a type");
    await driver.waitForText("Type 1");
    await fill(driver, "Marker genes", "G1 G6");
    const button = await centreOf(driver, "Save the panel");
    const panel = await downloadedText(driver, () => withSlowEngine(driver, () => page.mouse.click(...button)));
    assert.deepEqual(JSON.parse(panel).types.at(-1).genes, ["G1", "G6"]);
  });
});
