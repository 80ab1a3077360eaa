import { defineCommand } from "../command.ts";
import { CATALOG_OPTION, type CatalogOption, STORE_SETTINGS } from "../live/options.ts";

const common = { settings: STORE_SETTINGS, options: CATALOG_OPTION };

export const modelLoad = defineCommand({
  ...common,
  usage: "load <file>",
  summary: "Put a model from namedrop train into Redis, in place of a catalog's. Running workers switch to it.",
  example: "namedrop model load model.json",
  async run([path], settings, options: CatalogOption) {
    const { loadModel } = await import("../live/models.ts");

    await loadModel(path, settings, options.in);
  },
});

export const modelRollback = defineCommand({
  ...common,
  usage: "rollback",
  summary: "Go back to the model that was in use before this one.",
  example: "namedrop model rollback",
  async run(_, settings, options: CatalogOption) {
    const { rollBackModel } = await import("../live/models.ts");

    await rollBackModel(settings, options.in);
  },
});

export const modelReset = defineCommand({
  ...common,
  usage: "reset",
  summary: "Go back to the domain's own model.",
  example: "namedrop model reset",
  async run(_, settings, options: CatalogOption) {
    const { resetModel } = await import("../live/models.ts");

    await resetModel(settings, options.in);
  },
});
