import { describe, expect, test } from "vitest";
import { createAnnotator } from "../../shared/index.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { packagePath } from "../../shared/io/package-path.ts";

const TABLES = [
  ["basics.jsonl", "catalog.jsonl"],
  ["informal.jsonl", "catalog.jsonl"],
  ["more.jsonl", "more-catalog.jsonl"],
];

// Everyday words that are also a hit of the page's artist. No general mechanism tells these apart yet.
const KNOWN_FAILURES = ["more-8", "more-14"];

const linked = ({ start, end, surface, entity }) => `${start}-${end} ${surface} = ${entity}`;

describe.each(TABLES)("%s", async (file, catalog) => {
  const cases = await readAllJsonLines(packagePath(`test/cases/${file}`), (value) => value);
  const annotator = await createAnnotator({ catalog: packagePath(`test/cases/${catalog}`) });

  for (const { kind, mentions, ignore = [], ...comment } of cases) {
    const run = KNOWN_FAILURES.includes(comment.id) ? test.fails : test;
    run(`${comment.id}, ${kind}: ${JSON.stringify(comment.text)}`, () => {
      const counts = (mention) => !ignore.some(({ start, end }) => mention.start < end && start < mention.end);
      expect(annotator.annotate(comment).mentions.filter(counts).map(linked)).toEqual(mentions.map(linked));
    });
  }
});
