import { pin, removeSeat, setFloor, setShare } from "../../../shared/core/compete/lineup.ts";
import { defineCommand } from "../command.ts";
import type { ModelOptions } from "../live/models.ts";
import { CATALOG_OPTION, type CatalogOption, STORE_SETTINGS } from "../live/options.ts";

const common = { settings: STORE_SETTINGS, options: CATALOG_OPTION };
const named = { ...CATALOG_OPTION, "--name <name>": "what to call it (default: the file's name)" };
const models = () => import("../live/models.ts");

export const modelLoad = defineCommand({
  ...common,
  usage: "load <file>",
  summary: "Put a model from namedrop train into Redis, in place of a catalog's. Running workers switch to it.",
  example: "namedrop model load model.json",
  options: named,
  run: async ([path], settings, options: ModelOptions) => (await models()).loadModel(path, settings, options),
});

export const modelAdd = defineCommand({
  ...common,
  usage: "add <file>",
  summary: "Let a model compete with the live ones. Its share grows once verdicts show it to be better.",
  example: "namedrop model add spring.json --share 20",
  options: {
    ...named,
    "--share <percent>": "its share of the comments to start with (default: the floor)",
    "--shadow": "give it no comments, and only score it",
  },
  run: async ([path], settings, options: ModelOptions) => (await models()).addModel(path, settings, options),
});

export const modelRemove = defineCommand({
  ...common,
  usage: "remove <name>",
  summary: "Take a model out, and give its share to the others.",
  example: "namedrop model remove spring",
  async run([name], settings, options: CatalogOption) {
    const { editModels } = await models();

    await editModels(settings, options, `remove ${name}`, (lineup) => removeSeat(lineup, name));
  },
});

export const modelShare = defineCommand({
  ...common,
  usage: "share <name> <percent>",
  summary: "Set a model's share, from which the scores may move it. 0 keeps it in shadow.",
  example: "namedrop model share spring 50",
  async run([name, percent], settings, options: CatalogOption) {
    const { editModels, readPercent } = await models();

    const share = readPercent(percent, 0);
    await editModels(settings, options, `share ${name} ${share}`, (lineup) => setShare(lineup, name, share));
  },
});

export const modelFloor = defineCommand({
  ...common,
  usage: "floor <percent>",
  summary: "Set the least share of a model that is not in shadow.",
  example: "namedrop model floor 2",
  async run([percent], settings, options: CatalogOption) {
    const { editModels, readPercent } = await models();

    const floor = readPercent(percent, 1);
    await editModels(settings, options, `floor ${floor}`, (lineup) => setFloor(lineup, floor));
  },
});

export const modelPin = defineCommand({
  ...common,
  usage: "pin <name>",
  summary: "Give one model every comment, whatever the scores. The others are scored in shadow.",
  example: "namedrop model pin default",
  async run([name], settings, options: CatalogOption) {
    const { editModels } = await models();

    await editModels(settings, options, `pin ${name}`, (lineup) => pin(lineup, name));
  },
});

export const modelUnpin = defineCommand({
  ...common,
  usage: "unpin",
  summary: "Let the shares follow the scores again.",
  example: "namedrop model unpin",
  async run(_, settings, options: CatalogOption) {
    const { editModels } = await models();

    await editModels(settings, options, "unpin", (lineup) => pin(lineup, null));
  },
});

export const modelRollback = defineCommand({
  ...common,
  usage: "rollback",
  summary: "Undo the last change of models. If the scores made it, pin the model that led before.",
  example: "namedrop model rollback",
  async run(_, settings, options: CatalogOption) {
    const { rollBackLineup } = await import("../../../shared/io/redis/lineups.ts");
    const { switchModels } = await models();

    await switchModels(settings, options, rollBackLineup);
  },
});

export const modelReset = defineCommand({
  ...common,
  usage: "reset",
  summary: "Go back to the domain's own model alone.",
  example: "namedrop model reset",
  run: async (_, settings, options: CatalogOption) => (await models()).resetModel(settings, options),
});

export const modelList = defineCommand({
  ...common,
  usage: "list",
  summary: "List the live models, with their shares and what the verdicts say of them.",
  example: "namedrop model list --history",
  options: { ...CATALOG_OPTION, "--history": "each day's figures, and each change", "--json": "print it all as JSON" },
  async run(_, settings, options: CatalogOption & { history?: boolean; json?: boolean }) {
    const { readContest, reportOf } = await import("../../../shared/io/live/contest.ts");
    const { RedisBook } = await import("../../../shared/io/redis/book.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");
    const { StoredCatalogs } = await import("../../../shared/io/live/stored-catalogs.ts");
    const { formatHistory, formatStandings } = await import("../print/standings.ts");

    const report = await withStore(settings, async (store) => {
      const contest = await readContest(store, new StoredCatalogs(store), options.in);
      return new RedisBook(store).use((book) => reportOf(contest, book, Date.now()));
    });
    console.log(options.json ? JSON.stringify(report) : (options.history ? formatHistory : formatStandings)(report));
  },
});
