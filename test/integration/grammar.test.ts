import { join } from "node:path";
import { expect, test } from "vitest";
import { namedrop, output, parseLines } from "../support/cli.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const grammar = async (args, input?) => parseLines(await output(["grammar", ...args, "--domain", "jobs"], input));

test("a user's own lists are derived from, cleaned, and become a catalog", async () => {
  const titles = scratchFile("Senior Elixir Developer\r\nLondon Elixir Engineer\r\nGoogle\r\n", "titles.txt");
  const list = ["--list", `title=${titles}`];
  expect(await grammar(["patterns", ...list])).toHaveLength(2);
  expect(await grammar(["derive", ...list])).toEqual([
    { name: "Elixir", count: 2 },
    { name: "London", count: 1, refusedAs: "place" },
  ]);
  expect(await grammar(["clean", "--removed", ...list])).toContainEqual({
    name: "Google",
    from: "title",
    to: "company",
  });
  const catalog = scratchFile(await output(["grammar", "clean", "--domain", "jobs", ...list]), "jobs.jsonl");
  const annotated = await output(
    ["annotate", "--domain", "jobs", "--catalog", catalog],
    "I have experience with Elixir\n",
  );
  expect(parseLines(annotated)[0].mentions).toMatchObject([{ type: "skill", name: "Elixir" }]);
});

test("what the grammar labels can be trained on and scored against", async () => {
  const texts = "staff nurse leeds\npython jobs at google\njunior accountant paris\n";
  const labelled = scratchFile(await output(["grammar", "tag", "--domain", "jobs", "--without-crf"], texts));
  const crf = join(scratch(), "crf.json");
  await grammar(["train", labelled, "--out", crf]);
  expect((await grammar(["evaluate", labelled, "--crf", crf])).at(-1)).toMatchObject({
    type: "all",
    f1: 100,
    mentions: 6,
  });
  expect((await namedrop(["grammar", "train", labelled, "--domain", "jobs", "--out", labelled])).stderr).toMatch(
    /input too/,
  );
});

test("annotate takes a domain's own names when given no catalog", async () => {
  const [{ mentions }] = parseLines(await output(["annotate", "--domain", "jobs"], "hiring a data scientist\n"));
  expect(mentions).toMatchObject([{ entity: "title:data-scientist" }]);
});
