// Reads what src/export/page/ records.
type Bytes = Uint8Array<ArrayBuffer>;
type Values = Float32Array<ArrayBuffer>;

interface Index {
  answers: [name: string, start: number, length: number][];
  /** They follow each other by number. One that was left out has the length −1, and one that no cell has 0. */
  genes: { start: number; lengths: number[] };
}

const codings = ["text", "whole", "ordered whole", "scaled", "counts", "levels"] as const;
const missingStep = 65535;
const levelsPerUnit = 32;

export async function inflated(bytes: Bytes): Promise<Bytes> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** One answer, inflated. */
class Packet {
  readonly coding: (typeof codings)[number] | undefined;
  readonly count: number;
  private place = 1;

  constructor(private readonly bytes: Bytes) {
    this.coding = codings[bytes[0] ?? -1];
    this.count = this.varint();
  }

  text(): string {
    return new TextDecoder().decode(this.bytes.subarray(this.place));
  }

  wholeNumbers(order?: number[]): Values {
    const values = new Float32Array(this.count);
    for (let place = 0; place < this.count; place++) values[order?.[place] ?? place] = this.varint() - 1;
    return values;
  }

  scaledNumbers(): Values {
    const [low = 0, high = 0] = new Float32Array(Uint32Array.of(this.varint(), this.varint()).buffer);
    const planes = this.bytes.subarray(this.place);
    return new Float32Array(this.count).map((_, place) => {
      const step = 256 * (planes[place] ?? 0) + (planes[this.count + place] ?? 0);
      return step === missingStep ? NaN : low + ((high - low) * step) / (missingStep - 1);
    });
  }

  expression(totals: Values): Values {
    let last = -1;
    const cells = Array.from({ length: this.count }, () => (last += this.varint() + 1));
    const values = new Float32Array(totals.length);
    for (const cell of cells) {
      const coded = this.varint();
      values[cell] = this.coding === "levels" ? coded / levelsPerUnit : Math.log1p((1e4 * coded) / (totals[cell] ?? 1));
    }
    return values;
  }

  private varint(): number {
    for (let number = 0, unit = 1; ; unit *= 128) {
      const byte = this.bytes[this.place++] ?? 0;
      number += (byte & 127) * unit;
      if (byte < 128) return number;
    }
  }
}

/** Unpacks an answer only when it is asked for. */
export class Recording {
  private order?: Promise<number[]>;
  private cellTotals?: Promise<Values>;

  /** Answers are found by their query, and genes by their number. */
  private constructor(private readonly packed: Map<string | number, Bytes>) {}

  static async open(bytes: Bytes): Promise<Recording> {
    const end = bytes.length - 4;
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(end, true);
    const index = new Packet(await inflated(bytes.subarray(end - length, end))).text();
    const { answers, genes } = JSON.parse(index) as Index;
    const packed = new Map<string | number, Bytes>();
    for (const [name, start, size] of answers) packed.set(name, bytes.subarray(start, start + size));
    let next = genes.start;
    for (const [gene, size] of genes.lengths.entries()) {
      if (size >= 0) packed.set(gene, bytes.subarray(next, (next += size)));
    }
    return new Recording(packed);
  }

  /** Also true where the engine's answer was that there is none. */
  has(name: string | number): boolean {
    return this.packed.has(name);
  }

  names(): (string | number)[] {
    return [...this.packed.keys()];
  }

  async read(name: string | number): Promise<Values | string | null> {
    const packed = this.packed.get(name);
    if (!packed) return null;
    if (packed.length === 0) return typeof name === "number" ? new Float32Array((await this.totals()).length) : null;
    const packet = new Packet(await inflated(packed));
    switch (packet.coding) {
      case "text":
        return packet.text();
      case "whole":
        return packet.wholeNumbers();
      case "ordered whole":
        return packet.wholeNumbers(await (this.order ??= this.cellsByGroup()));
      case "scaled":
        return packet.scaledNumbers();
      default:
        return packet.expression(await this.totals());
    }
  }

  async json<Value>(name: string): Promise<Value | null> {
    return JSON.parse(((await this.read(name)) as string | null) ?? "null") as Value | null;
  }

  private totals(): Promise<Values> {
    return (this.cellTotals ??= this.read("measure/total") as Promise<Values>);
  }

  private async cellsByGroup(): Promise<number[]> {
    const groupOf = (await this.read("partition/recommended")) as Values;
    return [...groupOf.keys()].sort((a, b) => (groupOf[a] ?? 0) - (groupOf[b] ?? 0));
  }
}
