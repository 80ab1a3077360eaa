import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";

export const catalogLoad = defineCommand({
  usage: "load <file>",
  summary: "Put a catalog into Redis, in place of the one of that name. Running workers switch to it.",
  example: "namedrop catalog load music.jsonl.gz",
  settings: ["domain", "usage", "dateOrder", "redisUrl", "namespace"],
  options: {
    "--name <name>": "the catalog's name (default: its domain's)",
    "--if-none": "do nothing if Redis holds any catalog",
  },
  async run([file], settings, options: { name?: string; ifNone?: boolean }) {
    const { loadCatalog } = await import("../live/load.ts");

    if (settings.domain.length > 1) throw new NamedropError("BAD_SETTING", "give one --domain for the catalog");
    await loadCatalog(file, settings, options);
  },
});
