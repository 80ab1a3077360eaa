import { DASHBOARD_SETTINGS } from "../../dashboard/settings.ts";
import { defineCommand } from "../command.ts";
import { runService } from "../service.ts";

export const dashboard = defineCommand({
  usage: "dashboard",
  summary: "Count the output topic into Redis, and serve the charts and their page, until stopped.",
  example: "namedrop dashboard --port 8080",
  settings: DASHBOARD_SETTINGS,
  options: { "--rebuild": "forget the counts first, and count the topic from its start" },
  run: (_, settings, options: { rebuild?: boolean }) =>
    runService(settings.logLevel, async (log, signal) => {
      const { runDashboard } = await import("../../dashboard/dashboard.ts");
      await runDashboard({ ...settings, rebuild: options.rebuild }, log, signal);
    }),
});
