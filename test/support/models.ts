import { readFileSync } from "node:fs";
import { join } from "node:path";
import { domainFolder } from "../../shared/io/domain/domains.ts";

/** The music model's file under another version, with so many log odds added to every spot. */
export function shiftedModel(version: string, shift = 0) {
  const model = JSON.parse(readFileSync(join(domainFolder("music"), "model.json"), "utf8"));
  return JSON.stringify({ ...model, version, svm: { ...model.svm, bias: model.svm.bias + shift } });
}
