import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { readAllJsonLines } from "../io/files/jsonl.ts";

const COMMON = new URL("../domains/common/", import.meta.url);

/** Reads one data set, named by its path in the data folder less `.jsonl.gz`. */
export type ReadSet = <Row>(name: string) => Promise<Row[]>;

/** The folder that a training script's `--data DIR` names. */
export function dataOption(script: string): string {
  return new Command(script).requiredOption("--data <dir>", "the folder of data sets").parse().opts().data;
}

export function dataFolder(script: string): ReadSet {
  const data = dataOption(script);
  return <Row>(name: string) => readAllJsonLines(join(data, `${name}.jsonl.gz`), (row) => row as Row);
}

export function readCommon(file: string): string {
  return readFileSync(new URL(file, COMMON), "utf8");
}

export function writeCommon(file: string, model: object): void {
  writeFileSync(new URL(file, COMMON), `${JSON.stringify(model)}\n`);
}
