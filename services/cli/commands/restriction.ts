import type { Settings } from "../../../shared/contracts/settings.ts";
import type { Store } from "../../../shared/io/redis/store.ts";
import { defineCommand } from "../command.ts";
import { counted, note, table } from "../terminal.ts";

/** Opens the catalogs in Redis, and returns what says how much of them an expression leaves today. */
async function measurer(store: Store, settings: Pick<Settings, "domain">): Promise<(expression: string) => string> {
  const { countRestriction } = await import("../../../shared/core/restrict/count.ts");
  const { listCatalogs } = await import("../../../shared/io/redis/catalogs.ts");
  const { StoredCatalogs } = await import("../../../shared/io/stored-catalogs.ts");

  const catalogs = await new StoredCatalogs(store, settings).open(await listCatalogs(store));
  const today = new Date().toISOString();
  return (expression) => {
    const parts = catalogs.map(({ name, compiled, domain }) => {
      const { owners, entities } = countRestriction(expression, compiled, domain, today);
      const all = counted(compiled.catalog.size, "entity", "entities");
      return `${counted(owners, "owner")} and ${entities.toLocaleString("en")} of ${all} in ${name}`;
    });
    return parts.join("; ") || "an unknown share, as no catalog is loaded";
  };
}

export const restrictionSet = defineCommand({
  usage: "set <name> <expression>",
  summary: "Store a restriction, in place of the one of that name, and show what it leaves.",
  example: `namedrop restriction set women "gender = female and born >= 1980" --source myspace`,
  settings: ["domain", "redisUrl", "namespace"],
  options: { "--source <source>": "apply it to this source's comments only (default: to all)" },
  async run([name, expression], settings, { source }: { source?: string }) {
    const { parseRestriction } = await import("../../../shared/core/restrict/parse.ts");
    const { saveRestriction } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    parseRestriction(expression);
    await withStore(settings, async (store) => {
      const left = (await measurer(store, settings))(expression);
      await saveRestriction(store, { name, expression, source });
      console.log(table([[`${name} leaves ${left}.`]]));
    });
  },
});

export const restrictionList = defineCommand({
  usage: "list",
  summary: "List the restrictions in Redis, and what each leaves.",
  example: "namedrop restriction list",
  settings: ["domain", "redisUrl", "namespace"],
  async run(_, settings) {
    const { listRestrictions } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      const restrictions = await listRestrictions(store);
      if (restrictions.length === 0) return note("There is no restriction.");
      const measure = await measurer(store, settings);
      const rows = restrictions.map(({ name, source, expression }) => [
        name,
        source ?? "(all)",
        expression,
        measure(expression),
      ]);
      console.log(table([["name", "source", "expression", "leaves"], ...rows]));
    });
  },
});

export const restrictionRemove = defineCommand({
  usage: "remove <name>",
  summary: "Remove a restriction from Redis.",
  example: "namedrop restriction remove women",
  settings: ["redisUrl", "namespace"],
  async run([name], settings) {
    const { removeRestriction } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, (store) => removeRestriction(store, name));
    note(`Removed ${name}.`);
  },
});
