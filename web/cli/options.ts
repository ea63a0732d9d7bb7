import { InputError } from "./errors.ts";

export function wholeNumber(option: string, text: string, least: number, most = 2 ** 31 - 1): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw new InputError(`--${option} must be a whole number from ${least} to ${most}, not "${text}".`);
}
