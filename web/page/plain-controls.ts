// A whole study with ordinary HTML controls, for a machine on which the viewer cannot start.
import type { Command } from "../engine/protocol.ts";
import { make } from "./elements.ts";
import type { EngineClient } from "./engine-client.ts";
import { pickFiles } from "./files.ts";
import type { EngineLink, Page, State } from "./page.ts";

interface StudyState extends State {
  input: (NonNullable<State["input"]> & { columns: { name: string }[] }) | null;
  question: { message: string; options: string[] } | null;
  plans: { name: string }[];
  plan: { name: string; keys: { column: string }[] };
  stages: { title: string; done: boolean }[];
  summary: { freeze?: string };
}

const savedFiles = ["report.html", "cells.csv", "markers.csv", "methods.txt", "analysis.py"];

/** A shared page has a recording in place of an engine. */
function takesFiles(engine: EngineLink): engine is EngineClient {
  return "addLabels" in engine;
}

function statusOf({ activity, input, stages, complete, key, summary }: StudyState): string {
  if (activity === "surveying") return "Looking at the files…";
  if (activity === "running") return `${stages.find(({ done }) => !done)?.title ?? "Working"}…`;
  if (!input) return "Open your files, or the simulated sample.";
  if (!complete) return `${input.name} has ${input.cells.toLocaleString("en")} cells. Run the study next.`;
  if (key === "open") return "The key is open. The scores are in the report below.";
  if (summary.freeze) return key === "sealed" ? "The study is frozen. Open the key next." : "The study is frozen.";
  return "The study is finished. Read the report below, then freeze it.";
}

function studyControls(page: Page, engine: EngineClient): HTMLElement[] {
  const updates: ((state: StudyState) => void)[] = [];
  const idle = (state: StudyState): boolean => state.activity === "idle";
  const ready = (state: StudyState): boolean => idle(state) && state.input !== null;
  const finished = (state: StudyState): boolean => ready(state) && state.complete;
  const sending = (command: Command) => () => engine.send(command);

  function button(label: string, enabled: (state: StudyState) => boolean, act: () => unknown): HTMLElement {
    // Unlike `disabled`, this lets a button keep the keyboard's focus.
    const made = make("button", { ariaDisabled: "true" }, label);
    made.onclick = () => made.ariaDisabled === "false" && void act();
    updates.push((state) => (made.ariaDisabled = String(!enabled(state))));
    return made;
  }

  /** The empty option is called `none`. The list is hidden while there is nothing else. */
  function choice(
    label: string,
    none: string,
    read: (state: StudyState) => [options: string[], chosen: string],
    command: (option: string) => Command,
  ): HTMLElement {
    const select = make("select", { ariaLabel: label, onchange: () => engine.send(command(select.value)) });
    const labelled = make("label", { hidden: true }, `${label} `, select);
    updates.push((state) => {
      const [options, chosen] = read(state);
      select.replaceChildren(...[...new Set([chosen, ...options])].map((name) => new Option(name || none, name)));
      labelled.hidden = !options.some(Boolean);
    });
    return labelled;
  }

  const opening = [
    button("Open files", idle, async () => engine.open(await pickFiles("files"), { run: false })),
    button("Open a folder", idle, async () => engine.open(await pickFiles("folder"), { run: false })),
    button("Open the simulated sample", idle, sending({ do: "open_sample" })),
    button("Add labels", ready, async () => (await pickFiles("labels")).forEach((file) => engine.addLabels(file))),
  ];
  const choices = [
    choice(
      "Plan",
      "Unnamed",
      ({ input, plans, plan }) => [input ? plans.map(({ name }) => name) : [], plan.name],
      (name) => ({ do: "choose_plan", name }),
    ),
    choice(
      "Key",
      "None",
      ({ input, plan }) => [input ? ["", ...input.columns.map(({ name }) => name)] : [], plan.keys[0]?.column ?? ""],
      (column) => ({ do: "use_key", column: column || null }),
    ),
    choice(
      "Your answer",
      "Choose",
      ({ question }) => [question?.options ?? [], ""],
      (value) => ({ do: "answer", value }),
    ),
  ];
  const running = [
    button("Run the study", (state) => ready(state) && !state.complete, sending({ do: "run" })),
    button("Cancel", (state) => !idle(state), sending({ do: "cancel" })),
    button("Freeze the study", (state) => finished(state) && !state.summary.freeze, sending({ do: "freeze" })),
    button("Open the key", (state) => finished(state) && state.key === "sealed", sending({ do: "open_key" })),
  ];
  const saving = savedFiles.map((name) =>
    button(`Save ${name}`, finished, () => page.call("save_file", { name, as: name })),
  );
  const [status, problem] = [make("p", { role: "status" }), make("p", { role: "alert" })];
  updates.push((state) => {
    status.textContent = statusOf(state);
    problem.textContent = state.error ?? state.question?.message ?? "";
  });

  const update = (state: State): void => updates.forEach((apply) => apply(state as StudyState));
  page.onState(update);
  if (page.state) update(page.state);
  return [...[opening, choices, running, saving].map((row) => make("div", {}, ...row)), status, problem];
}

export function plainControls(page: Page, reason: string): HTMLElement {
  const { engine } = page;
  return make(
    "section",
    { id: "plain-controls", ariaLabel: "Controls" },
    make("p", {}, `Cellproof's interactive view could not start. ${reason} This plain view works without it.`),
    ...(takesFiles(engine) ? studyControls(page, engine) : []),
  );
}
