import type { Answer, Command } from "../engine/protocol.ts";
import type { EngineListener } from "../page/engine-client.ts";
import type { EngineLink } from "../page/page.ts";
import type { Recording } from "../recording/unpacking.ts";

interface GeneNames {
  names: string[];
  ids: string[];
}

interface Presentation {
  genes?: string[];
}

const refusal = "This page holds a finished study, which cannot be changed here. Open the data in Cellproof itself.";
const similarGenes = 8;

/** Stands in for the engine, with the answers that it once gave. */
export class Replay implements EngineLink {
  private commands = 0;
  private turn: Promise<void>;
  /** The reader's own, which lasts as long as the tab. */
  private presentation: Presentation = {};
  private revision = 0;
  /** In an exercise, the answers for after the key is opened have a prefix. */
  private scene = "";
  private genes?: Promise<GeneNames | null>;

  constructor(
    private readonly recording: Recording,
    private readonly listener: EngineListener,
  ) {
    this.turn = this.announce(null);
  }

  get commandsPending(): boolean {
    return this.commands > 0;
  }

  send(command: Command): void {
    this.commands++;
    this.turn = this.turn.then(async () => {
      await this.announce(await this.follow(command));
      if (--this.commands === 0) this.listener.caughtUp();
    });
  }

  async query(name: string): Promise<Answer> {
    const topic = name.slice(0, name.indexOf("/"));
    const rest = name.slice(topic.length + 1);
    if (topic === "gene") return this.recording.read(await this.findGene(rest));
    if (topic === "genes") return this.searchGenes(rest);
    if (topic === "marker_search") return this.searchMarkers(rest);
    if (topic === "odd") return JSON.stringify({ problem: "This check needs all the counts, which this page lacks." });
    const recorded = [this.scene + name, name].find((one) => this.recording.has(one));
    if (recorded !== undefined) return this.recording.read(recorded);
    console.warn(`Not in this page: ${name}`);
    return null;
  }

  /** Returns what the reader must be told, if anything. */
  private async follow(command: Command): Promise<string | null> {
    if (command.do === "present") {
      this.presentation = { ...this.presentation, ...(command.as as Presentation) };
      return this.explainMissing(this.presentation.genes ?? []);
    }
    const opens = command.do === "open_key" && this.recording.has("opened/state");
    if (opens) this.scene = "opened/";
    return opens || command.do === "dismiss_error" ? null : refusal;
  }

  private async explainMissing(genes: string[]): Promise<string | null> {
    const missing = [];
    for (const name of genes) {
      const gene = await this.findGene(name);
      if (gene >= 0 && !this.recording.has(gene)) missing.push(name);
    }
    if (missing.length === 0) return null;
    return `Left out of this page to keep it small: ${missing.join(", ")}. Ask the author for a page with all genes.`;
  }

  private async announce(error: string | null): Promise<void> {
    const state = await this.recording.json<{ presentation: Presentation }>(`${this.scene}state`);
    const presentation = { ...state?.presentation, ...this.presentation };
    const live = { revision: ++this.revision, epoch: 1, threads: 1, activity: "idle", error, presentation };
    this.listener.state(JSON.stringify({ ...state, ...live }));
  }

  private async geneNames(): Promise<GeneNames> {
    return (await (this.genes ??= this.recording.json<GeneNames>("gene_names"))) ?? { names: [], ids: [] };
  }

  /** Gives −1 for an unknown gene. An exact match wins over one in another case, and a name over an id. */
  private async findGene(text: string): Promise<number> {
    const { names, ids } = await this.geneNames();
    const all = [...names, ...ids];
    const lower = text.toLowerCase();
    const found = all.includes(text) ? all.indexOf(text) : all.findIndex((name) => name.toLowerCase() === lower);
    return found < 0 ? -1 : found % names.length;
  }

  /** Knows the genes that were left out too, so that they are not taken for misspellings. */
  private async searchGenes(text: string): Promise<string> {
    const { names } = await this.geneNames();
    const exact = names[await this.findGene(text)] ?? null;
    const similar = names.filter((name) => name !== exact && name.toLowerCase().includes(text.toLowerCase()));
    return JSON.stringify({ exact, similar: similar.sort((a, b) => a.length - b.length).slice(0, similarGenes) });
  }

  private async searchMarkers(request: string): Promise<string> {
    const [partition = "", cluster, ...text] = request.split("/");
    const markers = await this.recording.json<{ top: { gene: string }[][] }>(`markers/${partition}`);
    const sought = text.join("/").toLowerCase();
    const rows = markers?.top[Number(cluster)] ?? [];
    return JSON.stringify(rows.filter(({ gene }) => gene.toLowerCase().includes(sought)));
  }
}
