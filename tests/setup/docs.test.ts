import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";

const forLookUp = ["methods.md", "validation.md", "command-line.md", "settings.md", "developing.md"];
const read = (path: string) => readFileSync(join(root, path), "utf8");
const filesIn = (folder: string) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

const manual = filesIn("docs").filter((path) => path.endsWith(".md"));
const pages = [...readdirSync(root).filter((name) => name.endsWith(".md")), ...manual];
const proseOf = (page: string) => read(page).replace(/^```[^]*?^```/gm, "");

/** As GitHub makes them from the headings. */
function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

const links = pages.flatMap((page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

test("every link and picture of the docs resolves", () => {
  assert.ok(links.some(({ target, anchor }) => target === "docs/methods.md" && anchor));
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  assert.deepEqual(broken, []);
});

test("the README lists every page, and every picture is shown", () => {
  const listed = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  const unlisted = manual.filter((page) => !listed.includes(page));
  const unused = filesIn("docs/images").filter((picture) => !links.some(({ target }) => target === picture));
  assert.deepEqual([...unlisted, ...unused], []);
});

test("the users' manual has at most seven pages and 8,000 words", () => {
  const forUsers = manual.filter((page) => !forLookUp.includes(page.slice("docs/".length)));
  assert.ok(forUsers.length <= 7, forUsers.join(", "));
  const words = forUsers.map(read).join(" ").trim().split(/\s+/).length;
  assert.ok(words <= 8000, `${words} words`);
});

test("every page that a comment names exists", () => {
  const named = ["src", "web", "tools", "tests"]
    .flatMap(filesIn)
    .filter((path) => /\.([ch]pp|ts|py)$/.test(path))
    .flatMap((path) => read(path).match(/docs\/[\w-]+\.md/g) ?? []);
  assert.ok(named.length > 0);
  assert.deepEqual(
    named.filter((page) => !manual.includes(page)),
    [],
  );
});
