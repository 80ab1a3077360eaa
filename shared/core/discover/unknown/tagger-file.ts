import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { NamedropError } from "../../../contracts/errors.ts";
import { decodeText } from "../../../contracts/json.ts";
import { validate } from "../../../contracts/validate.ts";
import { array, forest, toJson } from "../../disambiguate/model.ts";
import { digest } from "../../tables/digest.ts";
import { Crf } from "../crf/crf.ts";
import { Counts } from "../generate/counts.ts";
import { PitmanYor } from "../generate/pitman-yor.ts";
import { Story } from "../generate/story.ts";
import type { Tagger } from "./tagger.ts";

/** Rises with every change to the features or the story. */
const FORMAT = 1;

const header = z.object({ taggerFormat: z.number("it is not a file from namedrop train --unknown") });
const counts = z
  .object({ steps: array(Int32Array), values: array(Int32Array) })
  .refine(({ steps, values }) => steps.length === values.length, "the counts are cut short");
const body = z.object({
  types: z.array(z.string()).min(1),
  habits: counts,
  story: counts,
  scout: z.unknown().optional(),
  crf: z.unknown(),
  forest,
});

export function writeTagger({ types, habits, story, scout, crf, forest }: Tagger): Buffer {
  return gzipSync(
    toJson({ taggerFormat: FORMAT, types, habits: habits.store(), story: story.counts.store(), scout, crf, forest }),
    { level: 9 },
  );
}

/** Reads the file, gzipped or not. Its version is a digest of the contents. */
export function readTagger(bytes: Buffer): Tagger & { version: string } {
  try {
    const text = decodeText(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes);
    const json: unknown = JSON.parse(text);
    const { taggerFormat } = validate(header, json, "BAD_MODEL");
    if (taggerFormat !== FORMAT) throw new Error(`it has format ${taggerFormat}; this release reads ${FORMAT}`);
    const { types, habits, story, scout, crf, forest } = validate(body, json, "BAD_MODEL");
    return {
      version: digest([JSON.stringify(json)]),
      types,
      habits: new Counts(habits),
      story: new Story(types.length + 1, new PitmanYor(story)),
      scout: scout === undefined ? undefined : Crf.read(scout),
      crf: Crf.read(crf),
      forest,
    };
  } catch (cause) {
    throw new NamedropError("BAD_MODEL", `cannot use the tagger: ${(cause as Error).message}`, { cause });
  }
}
