import { NamedropError } from "../../../shared/contracts/errors.ts";
import { readTagger, writeTagger } from "../../../shared/core/discover/unknown/tagger-file.ts";
import { roleOfType } from "../../../shared/core/domain/rules.ts";
import { replaceFile } from "../../../shared/io/files/files.ts";
import { unknownText } from "../../../shared/learn/unknown/report.ts";
import { type TaggerData, trainTagger } from "../../../shared/learn/unknown/train.ts";
import { note } from "../terminal.ts";

export async function writeTrainedTagger(data: TaggerData, out: string): Promise<void> {
  const { name, rules } = data.catalog.domain;
  const foreign = data.labelled.flatMap(({ mentions }) => mentions).find(({ type }) => roleOfType(rules, type) < 0);
  if (foreign) {
    throw new NamedropError("BAD_LABELS", `the labels have the type ${foreign.type}, which the domain ${name} lacks`);
  }
  const { tagger, crossValidate } = trainTagger(data);
  const bytes = writeTagger(tagger);
  await replaceFile(out, bytes);
  note(`Wrote ${out}, version ${readTagger(bytes).version}. Use it with --tagger ${out}.`);
  if (data.labelled.length > 0) console.log(`Cross-validation by page\n${unknownText(crossValidate())}`);
}
