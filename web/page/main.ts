import { EngineClient } from "./engine-client.ts";
import { Page } from "./page.ts";
import { startAutosave } from "./autosave.ts";
import { startGraphics } from "./graphics.ts";
import { startLessons } from "./lessons.ts";
import { startNaming } from "./naming.ts";
import { startOpening } from "./opening.ts";
import { startReport } from "./report.ts";
import { startResultFiles, writtenByEngine } from "./result-files.ts";
import { startSaving } from "./saving.ts";
import { startSharing } from "./sharing.ts";
import { startSite } from "./site.ts";

const page = new Page((listener) => new EngineClient(listener));
// The engine is the larger download, so it waits for the start screen, or for the page that stands in without WebGL2.
void Promise.allSettled([page.started]).then(() => page.engine.start());
startAutosave(page);
startGraphics(page);
startLessons(page);
startNaming(page);
startOpening(page);
startReport(page);
startResultFiles(page);
startSaving(page, (name) => writtenByEngine(page, name));
startSharing(page);
startSite(page);
