import type { Settings } from "../../shared/contracts/settings.ts";

export const SERVER_SETTINGS = ["host", "port", "token", "tokenFile", "allowedHost"] as const;

export const DASHBOARD_SETTINGS = [
  ...SERVER_SETTINGS,
  "retention",
  "kafkaBrokers",
  "outputTopic",
  "verdictTopic",
  "redisUrl",
  "namespace",
  "domain",
  "model",
  "usage",
  "threshold",
  "logLevel",
] as const;

export type ServerSettings = Pick<Settings, (typeof SERVER_SETTINGS)[number]>;
export type DashboardSettings = Pick<Settings, (typeof DASHBOARD_SETTINGS)[number]>;
