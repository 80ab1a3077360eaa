import type { Settings } from "../../contracts/settings.ts";
import type { AnnotatorOptions } from "../../core/annotate/annotator.ts";
import { readWhole } from "../files/files.ts";

export type UnknownSettings = Partial<Pick<Settings, "unknown" | "tagger">>;

/** The annotator's `unknown` option. The tagger's code loads only when the settings ask for it. */
export async function loadUnknown({ unknown, tagger }: UnknownSettings): Promise<AnnotatorOptions["unknown"]> {
  if (!unknown && !tagger) return undefined;
  const { UnknownNames } = await import("../../core/discover/unknown/unknown-names.ts");
  const file = tagger ? await readWhole(tagger) : undefined;
  return (catalogs) => new UnknownNames(catalogs, file);
}
