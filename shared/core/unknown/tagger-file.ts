import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { NamedropError } from "../../contracts/errors.ts";
import { decodeText } from "../../contracts/json.ts";
import { validate } from "../../contracts/validate.ts";
import { Crf } from "../crf/crf.ts";
import { digest } from "../digest.ts";
import { array, forest, toJson } from "../disambiguate/model.ts";
import { PitmanYor } from "../generate/pitman-yor.ts";
import { Story } from "../generate/story.ts";
import type { Tagger } from "./tagger.ts";

/** Rises with every change to the features or the story. */
const FORMAT = 1;

const header = z.object({ taggerFormat: z.number("it is not a file from namedrop train --unknown") });
const body = z.object({
  types: z.array(z.string()).min(1),
  story: z
    .object({ steps: array(Int32Array), counts: array(Int32Array) })
    .refine(({ steps, counts }) => steps.length === counts.length, "the counts are cut short"),
  crf: z.unknown(),
  forest,
});

export function writeTagger({ types, story, crf, forest }: Tagger): Buffer {
  return gzipSync(toJson({ taggerFormat: FORMAT, types, story: story.counts.store(), crf, forest }), { level: 9 });
}

/** Reads the file, gzipped or not. Its version is a digest of the contents. */
export function readTagger(bytes: Buffer): Tagger & { version: string } {
  try {
    const text = decodeText(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes);
    const json: unknown = JSON.parse(text);
    const { taggerFormat } = validate(header, json, "BAD_MODEL");
    if (taggerFormat !== FORMAT) throw new Error(`it has format ${taggerFormat}; this release reads ${FORMAT}`);
    const { types, story, crf, forest } = validate(body, json, "BAD_MODEL");
    return {
      version: digest([JSON.stringify(json)]),
      types,
      story: new Story(types.length + 1, new PitmanYor(story)),
      crf: Crf.read(crf),
      forest,
    };
  } catch (cause) {
    throw new NamedropError("BAD_MODEL", `cannot use the tagger: ${(cause as Error).message}`, { cause });
  }
}
