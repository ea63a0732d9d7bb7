import { InputError } from "./errors.ts";

export function wholeNumber(option: string, text: string, least: number, most = 2 ** 31 - 1): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw new InputError(`--${option} must be a whole number from ${least} to ${most}, not "${text}".`);
}

const otherWords = new Map(
  Object.entries({
    human: "homo_sapiens",
    mouse: "mus_musculus",
    airway: "trachea bronchus",
    blood: "pbmc",
    brain: "cortex hippocampus cerebellum spinal_cord",
    breast: "mammary mammary_gland",
    fat: "adipose",
    intestine: "gut colon ileum rectum small_intestine large_intestine",
    lymph_node: "tonsil",
    marrow: "bone_marrow",
    oesophagus: "esophagus tongue",
    pancreas: "islet islets",
    retina: "eye",
    skin: "epidermis",
    uterus: "endometrium",
  }).flatMap(([choice, words]) => words.split(" ").map((word) => [word, choice])),
);

/** A species or tissue as the plan spells it. */
export function choiceNamed(text: string): string {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  return otherWords.get(word) ?? word;
}
