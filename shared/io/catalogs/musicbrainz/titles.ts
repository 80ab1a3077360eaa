import { readFileSync } from "node:fs";
import { Notes } from "../../../core/discover/grammar/notes.ts";
import { readGrammarRules } from "../../../core/discover/grammar/rules.ts";
import { packagePath } from "../../package-path.ts";

let notes: Notes | undefined;

/** A title without notes such as "(live)" or "- 2011 Remaster". Brackets that belong to the title stay. */
export function baseTitle(title: string): string {
  notes ??= new Notes(
    readGrammarRules(JSON.parse(readFileSync(packagePath("shared/domains/music/grammar.json"), "utf8"))),
  );
  return notes.strip(title);
}
