import { SCOPE } from "../../../shared/contracts/parameters.ts";
import { defineCommand } from "../command.ts";
import { type Given, optionsOf, readParameters } from "../parameters.ts";
import { formatChart } from "../print/chart.ts";
import { printsText } from "../print/comment.ts";

export const chart = defineCommand({
  usage: "chart",
  summary: "Print a chart of what the dashboard has counted into Redis.",
  example: "namedrop chart --type track --days 7 --by rising",
  settings: ["redisUrl", "namespace", "domain", "print"],
  options: { ...optionsOf("type", "by", "limit", ...SCOPE, "where", "breakdown"), "--csv": "print CSV" },
  async run(_, settings, given: Given) {
    const { chartQuery } = await import("../../../shared/contracts/charts.ts");
    const { Charts } = await import("../../../shared/core/chart/charts.ts");
    const { chartCsv } = await import("../../../shared/core/chart/csv.ts");
    const { Counter } = await import("../../../shared/core/count/counter.ts");
    const { withCounts } = await import("../counts.ts");

    const query = readParameters(chartQuery, given);
    const result = await withCounts(settings, async (counts) => {
      const counter = new Counter(await counts.ledger());
      await counter.sync();
      const catalogs = await counts.openCatalogs();
      return new Charts(counter, () => catalogs).chart(query);
    });
    if (given.csv) process.stdout.write(chartCsv(result));
    else process.stdout.write(printsText(settings.print) ? formatChart(result) : `${JSON.stringify(result)}\n`);
  },
});
