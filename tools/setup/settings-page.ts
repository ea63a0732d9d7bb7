import { join } from "node:path";
import { askEngine } from "./engine.ts";
import { root } from "./paths.ts";

interface Rule {
  type: string;
  title?: string;
  help?: string;
  default?: unknown;
  min?: number;
  max?: number;
  choices?: string[];
  empty?: string;
  fields?: Record<string, Rule>;
}

export const settingsPagePath = join(root, "docs/settings.md");

function allowed(rule: Rule): string {
  if (rule.choices) return rule.choices.map((choice) => `\`${choice}\``).join(", ");
  if (rule.fields) return `list of \`{${Object.keys(rule.fields).join(", ")}}\``;
  return rule.max === undefined ? rule.type : `${rule.type}, ${rule.min} to ${rule.max}`;
}

function row([pointer, rule]: [string, Rule]): string {
  const meaning = `${rule.title}. ${rule.help}${rule.empty ? ` \`null\`: ${rule.empty}.` : ""}`;
  const cells = [`\`${pointer}\``, `\`${JSON.stringify(rule.default)}\``, allowed(rule), meaning];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
}

export async function settingsPage(): Promise<string> {
  const rules = (await askEngine("standard", "settings")) as Record<string, Rule>;
  return `# Settings

Every setting of a [plan](command-line.md#plans). \`npx tsx tools/settings.ts\` writes this page from their declarations.

| Setting | Default | Takes | Meaning |
|---|---|---|---|
${Object.entries(rules).map(row).join("")}`;
}
