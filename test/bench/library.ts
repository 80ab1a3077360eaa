// Times the built library over a file of comments, each seen once. Arguments: the catalog and the comments.
import { readFileSync } from "node:fs";
import { createAnnotator } from "namedrop";
import { parseLines } from "../support/cli.ts";
import { secondsOf } from "./figures.ts";

const [catalog, file] = process.argv.slice(2);
const comments = parseLines(readFileSync(file, "utf8"));

const began = performance.now();
const annotator = await createAnnotator({ catalog });
const startUp = (performance.now() - began) / 1000;
const seconds = await secondsOf(async () => {
  for (const comment of comments) annotator.annotate(comment);
});
console.log(JSON.stringify({ startUp, seconds }));
