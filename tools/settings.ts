// Rewrites docs/settings.md from the declarations in the built engine.
import { writeFileSync } from "node:fs";
import { settingsPage, settingsPagePath } from "./setup/settings-page.ts";
import { main } from "./setup/shell.ts";

await main(async () => {
  writeFileSync(settingsPagePath, await settingsPage());
});
