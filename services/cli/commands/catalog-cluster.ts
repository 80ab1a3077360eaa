import { defineCommand } from "../command.ts";
import { printsText } from "../print/comment.ts";
import { counted, endProgress, note, noteBadLine, table } from "../terminal.ts";

const ENDINGS_SHOWN = 30;
const LINES_AT_ONCE = 1000;

export const catalogCluster = defineCommand({
  usage: "cluster [files...]",
  summary: "Group the ways of writing each name, given names one a line.",
  example: "namedrop catalog cluster employers.txt",
  settings: ["domain", "usage"],
  async run(files, settings) {
    const { readCounts } = await import("../../../shared/core/catalog/compile.ts");
    const { clusterNames } = await import("../../../shared/core/discover/variants/cluster.ts");
    const { loadDomain } = await import("../../../shared/io/domain/domains.ts");
    const { STANDARD_INPUT, write } = await import("../../../shared/io/files/files.ts");
    const { readNameLists } = await import("../../../shared/io/catalogs/name-list.ts");

    if (files.length === 0 && process.stdin.isTTY) note("Type a name a line, and end with Ctrl-D.");
    const domain = await loadDomain(settings.domain[0], settings);
    const names = await readNameLists(files.length > 0 ? files : [STANDARD_INPUT], { onBadLine: noteBadLine });
    const { clusters, optional } = clusterNames(names, { language: domain.language, usage: readCounts(domain).usage });
    for (let at = 0; at < clusters.length; at += LINES_AT_ONCE) {
      const lines = clusters.slice(at, at + LINES_AT_ONCE).map(({ name, members, count }) => {
        return `${JSON.stringify({ name, variants: members.map(({ text }) => text), count })}\n`;
      });
      await write(process.stdout, lines.join(""));
    }
    note(`${counted(names.length, "spelling")} of ${counted(clusters.length, "name")}.`);
    if (optional.length > 0) note(`Endings that make no difference: ${optional.slice(0, ENDINGS_SHOWN).join(", ")}.`);
  },
});

export const catalogDuplicates = defineCommand({
  usage: "duplicates [files...]",
  summary: "List the entities that catalog files, or else the catalogs in Redis, seem to hold more than once.",
  example: "namedrop catalog duplicates roster.csv",
  settings: ["catalog", "domain", "usage", "dateOrder", "redisUrl", "namespace", "print"],
  async run(files, settings) {
    const { findDuplicates } = await import("../../../shared/core/discover/variants/duplicates.ts");
    const { catalogsToShow } = await import("../catalog-facts.ts");

    const catalogs = await catalogsToShow(files.length > 0 ? { ...settings, catalog: files } : settings);
    const sets = catalogs.flatMap(({ compiled: { catalog, usage }, domain: { language } }) =>
      findDuplicates(catalog, { language, usage }).map((entities) => {
        const owner = catalog.owner(entities[0]);
        return {
          type: catalog.type(entities[0]),
          owner: owner === entities[0] ? null : catalog.name(owner),
          entities: entities.map((entity) => ({ id: catalog.id(entity), name: catalog.name(entity) })),
        };
      }),
    );
    endProgress();
    for (const set of sets) {
      const rows = set.entities.map(({ id, name }) => [name, set.type, set.owner ?? "", id]);
      console.log(printsText(settings.print) ? `${table(rows)}\n` : JSON.stringify(set));
    }
    note(`${counted(sets.length, "set")} of likely duplicates.`);
  },
});
