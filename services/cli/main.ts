#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import { aliasAdd, aliasBlock, aliasRemove } from "./commands/alias.ts";
import { annotate } from "./commands/annotate.ts";
import { catalogCluster, catalogDuplicates } from "./commands/catalog-cluster.ts";
import { catalogCompile } from "./commands/catalog-compile.ts";
import { catalogImport } from "./commands/catalog-import.ts";
import { catalogLearn } from "./commands/catalog-learn.ts";
import { catalogList } from "./commands/catalog-list.ts";
import { catalogLoad } from "./commands/catalog-load.ts";
import { catalogRemove } from "./commands/catalog-remove.ts";
import { catalogRollback } from "./commands/catalog-rollback.ts";
import { catalogSearch, catalogStats } from "./commands/catalog-show.ts";
import { chart } from "./commands/chart.ts";
import { check } from "./commands/check.ts";
import { correctionList, correctionUndo } from "./commands/correction.ts";
import { dashboard } from "./commands/dashboard.ts";
import { deadLettersList, deadLettersResend } from "./commands/dead-letters.ts";
import { demo } from "./commands/demo.ts";
import { discover } from "./commands/discover.ts";
import { domainInit, domainList } from "./commands/domain.ts";
import { domainLoad } from "./commands/domain-load.ts";
import { entityAdd, entityReject, entityRemove } from "./commands/entity.ts";
import { evaluate } from "./commands/evaluate.ts";
import { exportSetup, importSetup } from "./commands/export.ts";
import { feed, interestList, interestRemove, interestSave, words } from "./commands/feed.ts";
import { grammarCommands } from "./commands/grammar.ts";
import {
  modelAdd,
  modelFloor,
  modelList,
  modelLoad,
  modelPin,
  modelRemove,
  modelReset,
  modelRollback,
  modelShare,
  modelUnpin,
} from "./commands/model.ts";
import { reprocess } from "./commands/reprocess.ts";
import { restrictionList, restrictionRemove, restrictionSet } from "./commands/restriction.ts";
import { send } from "./commands/send.ts";
import { tail } from "./commands/tail.ts";
import { topicsTrain } from "./commands/topics.ts";
import { train } from "./commands/train.ts";
import { verdicts } from "./commands/verdicts.ts";
import { worker } from "./commands/worker.ts";
import { endProgress, noteError } from "./terminal.ts";

function group(name: string, summary: string, example: string, commands: Command[]): Command {
  const parent = new Command(name).description(summary).addHelpText("after", `\nExample:\n  ${example}`);
  for (const command of commands) parent.addCommand(command);
  return parent;
}

const { description, version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

const SECTIONS = {
  "Find mentions": [annotate, worker, send, tail, demo],
  "Read the results": [
    dashboard,
    chart,
    feed,
    words,
    group("interest", "Manage the saved interests of feeds.", "namedrop interest save tours tickets --days 30", [
      interestSave,
      interestList,
      interestRemove,
    ]),
  ],
  "Say what to look for": [
    group("catalog", "Manage catalogs.", "namedrop catalog load music.jsonl", [
      catalogLoad,
      catalogList,
      catalogRollback,
      catalogRemove,
      catalogCompile,
      catalogImport,
      catalogLearn,
      catalogStats,
      catalogSearch,
      catalogCluster,
      catalogDuplicates,
    ]),
    group("restriction", "Manage the restrictions that workers apply.", "namedrop restriction list", [
      restrictionSet,
      restrictionList,
      restrictionRemove,
    ]),
    group("domain", "Fit namedrop to another field.", "namedrop domain init games --type game", [
      domainInit,
      domainList,
      domainLoad,
    ]),
  ],
  "Find what the catalog lacks, and correct it": [
    discover,
    group("entity", "Correct the entities of a catalog in Redis.", 'namedrop entity add "Wet Leg" --type artist', [
      entityAdd,
      entityRemove,
      entityReject,
    ]),
    group("alias", "Correct the names of an entity in Redis.", 'namedrop alias add Radiohead "On a Friday"', [
      aliasAdd,
      aliasRemove,
      aliasBlock,
    ]),
    group("correction", "List and undo corrections.", "namedrop correction list", [correctionList, correctionUndo]),
    group(
      "grammar",
      "Find the patterns in a list of names, and put them to work.",
      "namedrop grammar patterns --domain jobs",
      grammarCommands,
    ),
  ],
  Learn: [
    train,
    evaluate,
    group("model", "Switch the model that workers use, or let several compete.", "namedrop model load model.json", [
      modelList,
      modelLoad,
      modelAdd,
      modelRemove,
      modelShare,
      modelFloor,
      modelPin,
      modelUnpin,
      modelRollback,
      modelReset,
    ]),
    verdicts,
    group("topics", "Learn what comments are about.", "namedrop topics train --taxonomy music", [topicsTrain]),
  ],
  Operate: [
    check,
    group(
      "dead-letters",
      "List and resend the records that workers could not annotate.",
      "namedrop dead-letters list",
      [deadLettersList, deadLettersResend],
    ),
    reprocess,
    exportSetup,
    importSetup,
  ],
};

const program = group("namedrop", description, `echo '{"text":"Portishead are back"}' | namedrop annotate`, []);
for (const [heading, commands] of Object.entries(SECTIONS)) {
  for (const command of commands) program.addCommand(command.helpGroup(`${heading}:`));
}
program.version(version);

// commander suggests only among a command's neighbours, so it would have nothing to say of `namedrop search`.
const answersTo = (parent: Command, name: string): boolean => parent.commands.some((each) => each.name() === name);
const [first] = process.argv.slice(2);
const homes = answersTo(program, first) ? [] : program.commands.filter((parent) => answersTo(parent, first));
if (homes.length > 0) {
  const meant = homes.map((parent) => `${parent.name()} ${first}`).join(" or ");
  program.error(`error: unknown command '${first}'\n(Did you mean ${meant}?)`);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") noteError(new NamedropError("BAD_FILE", `cannot write the output: ${error.message}`));
  process.exit(error.code === "EPIPE" ? undefined : 1);
});

try {
  await program.parseAsync();
  endProgress();
} catch (error) {
  if (!(error instanceof NamedropError)) throw error;
  noteError(error);
  process.exitCode = 1;
}

// kafkajs leaks sockets when a broker restarts, and timers when it gives up. Exit as soon as all output is written.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
