import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../shared/contracts/settings.ts";
import { readSettingsFile } from "../../shared/io/settings-file.ts";
import { scratchFile } from "../support/scratch.ts";

const fileOf = (content) =>
  readSettingsFile(scratchFile(typeof content === "string" ? content : JSON.stringify(content)));

test("a file gives values of any kind, with paths from its own folder", async () => {
  const file = await fileOf({
    catalog: "a.csv",
    domain: ["music"],
    fields: { text: "body" },
    "kafka-brokers": ["a:1", "b:2"],
    threshold: 0.7,
    naive: true,
  });
  expect(
    readSettings(["catalog", "domain", "format", "kafkaBrokers", "threshold", "naive"], {}, {}, file),
  ).toMatchObject({
    catalog: [join(dirname(file.path), "a.csv")],
    domain: ["music"],
    field: ["text=body"],
    kafkaBrokers: ["a:1", "b:2"],
    threshold: 0.7,
    naive: true,
  });
});

test("flags and variables override it", async () => {
  const file = await fileOf({ group: "file", namespace: "file", inputTopic: "file" });
  const settings = readSettings(
    ["group", "namespace", "inputTopic"],
    { group: "flag" },
    { NAMEDROP_NAMESPACE: "variable" },
    file,
  );
  expect(settings).toEqual({ group: "flag", namespace: "variable", inputTopic: "file" });
});

test.each([
  [{ formt: "reddit" }, /formt is not a setting; did you mean format/],
  [{ group: ["a", "b"] }, /group: expected a text/],
  [{ format: "redit" }, /file: format: .*reddit/],
  ['{\n"redisUrl": "redis://:secret@host",\n}', /^(?!.*secret).*not valid JSON on line 3/],
])("a mistake is named (%#)", async (content, cause) => {
  await expect(async () => readSettings(["format"], {}, {}, await fileOf(content))).rejects.toThrow(cause);
});
