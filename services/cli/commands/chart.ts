import { chartQuery } from "../../../shared/contracts/charts.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { validate } from "../../../shared/contracts/validate.ts";
import { defineCommand } from "../command.ts";
import { printsText } from "../print.ts";
import { formatChart } from "../print-chart.ts";

/** The parameters of the API's chart, each with what its value is called. */
const PARAMETERS = {
  type: "<type>",
  by: "<ranking>",
  limit: "<n>",
  from: "<time>",
  to: "<time>",
  days: "<n>",
  tz: "<zone>",
  source: "<name>",
  topic: "<id>",
  breakdown: "<field>",
  where: "<expression>",
  rollup: "",
} as const;

const names = Object.keys(PARAMETERS) as (keyof typeof PARAMETERS)[];
const options = names.map((name) => [`--${name} ${PARAMETERS[name]}`.trim(), chartQuery.shape[name].description]);

export const chart = defineCommand({
  usage: "chart",
  summary: "Print a chart of what the dashboard has counted into Redis.",
  example: "namedrop chart --type track --days 7 --by rising",
  settings: ["redisUrl", "namespace", "domain", "print"],
  options: { ...Object.fromEntries(options), "--csv": "print CSV" },
  async run(_, settings, given: Record<string, string | true | undefined>) {
    const { Charts } = await import("../../../shared/core/chart/charts.ts");
    const { chartCsv } = await import("../../../shared/core/chart/csv.ts");
    const { Counter } = await import("../../../shared/core/count/counter.ts");
    const { RedisLedger } = await import("../../../shared/io/redis/ledger.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");
    const { catalogsIn } = await import("../restrictions.ts");

    const parameters = names.flatMap((name) => (given[name] ? [[name, String(given[name])]] : []));
    const query = validate(chartQuery, Object.fromEntries(parameters), "BAD_QUERY");
    const result = await withStore(settings, async (store) => {
      const counter = new Counter(new RedisLedger(store));
      await counter.sync();
      if (counter.head.countedAt === null) {
        throw new NamedropError(
          "NOT_READY",
          `the namespace ${settings.namespace} has no counts; run namedrop dashboard`,
        );
      }
      const catalogs = await catalogsIn(store, settings);
      return new Charts(counter, () => catalogs).chart(query);
    });
    if (given.csv) process.stdout.write(chartCsv(result));
    else process.stdout.write(printsText(settings.print) ? formatChart(result) : `${JSON.stringify(result)}\n`);
  },
});
