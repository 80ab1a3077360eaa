import { defineCommand } from "../command.ts";
import { note, printable, table } from "../terminal.ts";

export const restrictionSet = defineCommand({
  usage: "set <name> <expression>",
  summary: "Store a restriction, in place of the one of that name, and show what it leaves.",
  example: `namedrop restriction set women "gender = female and born >= 1980" --source myspace`,
  settings: ["domain", "redisUrl", "namespace"],
  options: { "--source <source>": "apply it to this source's comments only (default: to all)" },
  async run([name, expression], settings, { source }: { source?: string }) {
    const { catalogsIn, checkRestriction, describeRemainder } = await import("../restrictions.ts");
    const { saveRestriction } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      const catalogs = await catalogsIn(store, settings);
      checkRestriction(expression, catalogs);
      await saveRestriction(store, { name, expression, source: source || undefined });
      console.log(printable(`${name} leaves ${describeRemainder(expression, catalogs)}.`));
    });
  },
});

export const restrictionList = defineCommand({
  usage: "list",
  summary: "List the restrictions in Redis, and what each leaves.",
  example: "namedrop restriction list",
  settings: ["domain", "redisUrl", "namespace"],
  async run(_, settings) {
    const { catalogsIn, describeRemainder } = await import("../restrictions.ts");
    const { listRestrictions } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      const restrictions = await listRestrictions(store);
      if (restrictions.length === 0) return note("There is no restriction.");
      const catalogs = await catalogsIn(store, settings);
      const rows = restrictions.map(({ name, source, expression }) => [
        name,
        source ?? "(all)",
        expression,
        describeRemainder(expression, catalogs),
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
