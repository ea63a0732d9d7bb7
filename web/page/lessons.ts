// Loads the guided lessons of lessons/, and opens their cells. docs/command-line.md has the format.
import { messageOf } from "../engine/failures.ts";
import type { EngineClient } from "./engine-client.ts";
import type { Page, State } from "./page.ts";

interface Lesson {
  name: string;
  title: string;
  summary: string;
  sample?: string;
  site_sample?: string | null;
  plan: string;
  key?: string | null;
  settings?: Record<string, unknown>;
  pages: { title: string; text: string }[];
}

async function readLessonFile(name: string): Promise<unknown> {
  try {
    const response = await fetch(`lessons/${encodeURIComponent(name)}.json`);
    if (!response.ok) throw new Error("The file is missing.");
    return await response.json();
  } catch (error) {
    throw new Error(`lessons/${name}.json cannot be read. ${messageOf(error)}`, { cause: error });
  }
}

/** The viewer takes only these types. */
function isPage(page: unknown): boolean {
  if (typeof page !== "object" || page === null || Array.isArray(page)) return false;
  const { title, text, step, tab, run, colouring, kmeans } = page as Record<string, unknown>;
  const texts = [title, text, step, tab, run, colouring];
  return texts.every((value) => typeof (value ?? "") === "string") && typeof (kmeans ?? 0) === "number";
}

async function readLesson(name: string): Promise<Lesson> {
  const lesson = (await readLessonFile(name)) as Partial<Lesson> | null;
  if (!lesson?.title || !lesson.plan || !Array.isArray(lesson.pages) || lesson.pages.length === 0) {
    throw new Error(`lessons/${name}.json needs a "title", a "plan" and a list of "pages".`);
  }
  const wrong = lesson.pages.findIndex((page) => !isPage(page));
  if (wrong >= 0)
    throw new Error(`lessons/${name}.json: the fields of page ${wrong + 1} must be texts, and "kmeans" a number.`);
  return { ...(lesson as Lesson), name, title: String(lesson.title), summary: String(lesson.summary ?? "") };
}

export function startLessons(page: Page<EngineClient>): void {
  let shown = "";

  /** The study names its lesson, so that comes back with saved work, and goes when other cells are opened. */
  async function follow({ presentation }: State): Promise<void> {
    const { lesson: name } = presentation as { lesson: string };
    if (name === shown) return;
    shown = name;
    // A result from another site may name a lesson that this one lacks.
    const lesson = name === "" ? null : await readLesson(name).catch(() => null);
    if (name === shown) page.publish("lesson", lesson);
  }

  async function after(action: () => unknown, done: (state: State) => boolean = () => true): Promise<void> {
    const state = page.nextState((state) => state.activity === "idle" && (state.error !== null || done(state)));
    await action();
    const { error } = await state;
    if (error !== null) throw new Error(`The lesson cannot start. ${error}`);
  }

  async function start({ name }: { name: string }): Promise<void> {
    const lesson = await readLesson(name);
    if (!page.state) await page.nextState();
    const { site_sample, sample, plan, key, settings = {} } = lesson;
    await after(
      () =>
        site_sample
          ? page.call("open_site_sample", { name: site_sample })
          : page.engine.send({ do: "open_sample", name: sample }),
      (state) => state.input !== null,
    );
    const commands = [
      { do: "choose_plan", name: plan },
      ...(key ? [{ do: "use_key", column: key }] : []),
      ...Object.entries(settings).map(([setting, value]) => ({ do: "set", setting, value })),
      { do: "present", as: { lesson: name, lesson_page: 0 } },
    ];
    for (const command of commands) await after(() => page.engine.send(command));
  }

  async function list(): Promise<void> {
    const names = (await readLessonFile("index")) as string[];
    page.publish("lessons", { lessons: await Promise.all(names.map(readLesson)) });
    const linked = new URLSearchParams(location.search).get("lesson");
    if (linked !== null) await start({ name: linked });
  }

  page.provide("start_lesson", start);
  page.onState((state) => void follow(state));
  list().catch((error: unknown) => page.showProblem(messageOf(error)));
}
