import { defineCommand } from "../command.ts";
import { catalogReport, note, printable, table } from "../terminal.ts";

export const restrictionSet = defineCommand({
  usage: "set <name> <expression>",
  summary: "Store a restriction, in place of the one of that name, and show what it leaves.",
  example: `namedrop restriction set women "gender = female and born >= 1980" --source myspace`,
  settings: ["redisUrl", "namespace"],
  options: { "--source <source>": "apply it to this source's comments only (default: to all)" },
  async run([name, expression], settings, { source }: { source?: string }) {
    const { catalogsIn, checkRestriction, describeRemainder } = await import("../restrictions.ts");
    const { putRestriction } = await import("../../../shared/io/redis/restrictions.ts");
    const { changeSetup } = await import("../../../shared/io/redis/setup.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      const catalogs = await catalogsIn(store);
      checkRestriction(expression, catalogs);
      await changeSetup(store, (setup) => putRestriction(setup, { name, expression, source: source || undefined }));
      console.log(printable(`${name} leaves ${describeRemainder(expression, catalogs)}.`));
    });
  },
});

export const restrictionList = defineCommand({
  usage: "list",
  summary: "List the restrictions in Redis, and what each leaves.",
  example: "namedrop restriction list",
  settings: ["redisUrl", "namespace"],
  async run(_, settings) {
    const { catalogsIn, describeRemainder } = await import("../restrictions.ts");
    const { describeMisfits } = await import("../../../shared/io/live/stored-catalogs.ts");
    const { listRestrictions } = await import("../../../shared/io/redis/restrictions.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      const restrictions = await listRestrictions(store);
      if (restrictions.length === 0) return note("There is no restriction.");
      const catalogs = await catalogsIn(store);
      const rows = restrictions.map(({ name, source, expression }) => [
        name,
        source ?? "(all)",
        expression,
        describeRemainder(expression, catalogs),
      ]);
      console.log(table([["name", "source", "expression", "leaves"], ...rows]));
      for (const misfit of describeMisfits(catalogs, restrictions)) catalogReport.warn(misfit);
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
    const { changeSetup } = await import("../../../shared/io/redis/setup.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, (store) => changeSetup(store, (setup) => removeRestriction(setup, name)));
    note(`Removed ${name}.`);
  },
});
