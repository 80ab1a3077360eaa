import { once } from "node:events";
import { SERVER_SETTINGS } from "../../dashboard/settings.ts";
import { defineCommand, stopSignal } from "../command.ts";
import { formatChart } from "../print/chart.ts";
import { printerFor } from "../print/comment.ts";
import { note } from "../terminal.ts";

export const demo = defineCommand({
  usage: "demo",
  summary: "Annotate and count the bundled sample in memory, and serve its charts. Needs no server.",
  example: "namedrop demo --port 3000",
  settings: SERVER_SETTINGS,
  async run(_, settings) {
    const { chartQuery } = await import("../../../shared/contracts/charts.ts");
    const { countSample } = await import("../../dashboard/sample.ts");
    const { serve } = await import("../../dashboard/server.ts");

    const { backend, examples } = await countSample();
    const chart = backend.charts.chart(chartQuery.parse({ rollup: "true", days: 7, limit: 10 }));
    process.stdout.write(examples.map(printerFor("text")).join(""));
    process.stdout.write(`The week's chart of the whole sample, which is invented:\n\n${formatChart(chart)}\n`);

    const signal = stopSignal();
    const server = await serve(settings, backend, (error) => note(String(error.stack)));
    process.stdout.write(`The dashboard is at ${server.url} until you press Ctrl-C.\n`);
    if (!signal.aborted) await once(signal, "abort");
    server.close();
  },
});
