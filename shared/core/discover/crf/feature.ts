import { highHash, mix } from "../../text/hash.ts";

/** A name, or a hash of one from `named`. */
export type Name = string | number;
/** A name, which has the value 1, or a name and a value. Values train best at about that size. */
export type Feature = Name | readonly [name: Name, value: number];
/** The features of each token. */
export type Sequence = readonly (readonly Feature[])[];

const hashOf = (name: Name): number => (typeof name === "string" ? highHash(name) : name);

export const keyOf = (feature: Feature): number => hashOf(typeof feature === "object" ? feature[0] : feature);
export const amountOf = (feature: Feature): number => (typeof feature === "object" ? feature[1] : 1);

/** Tags a template, and hashes it without building the string. Its first words must tell it from every other. */
export function named(words: TemplateStringsArray, ...values: (Name | boolean | undefined)[]): number {
  let key = highHash(words[0]);
  for (const value of values) {
    key = mix(key, value === undefined ? -0x7fffffff : typeof value === "boolean" ? Number(value) : hashOf(value));
  }
  return key;
}
