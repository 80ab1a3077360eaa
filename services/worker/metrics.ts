import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Versions } from "../../shared/contracts/comment.ts";
import type { ErrorCode } from "../../shared/contracts/errors.ts";
import type { Health } from "./health.ts";
import type { Slice } from "./slice.ts";

const COUNTS: Record<keyof Slice["counts"], [name: string, help: string]> = {
  comments: ["comments", "Annotated comments published."],
  deletions: ["deletions", "Deletions forwarded."],
  skipped: ["skipped", "Private, deleted and other posts of a platform that were not annotated."],
  spam: ["spam", "Published comments that are spam."],
  mentions: ["mentions", "Mentions in published comments."],
  unknownPages: ["unknown_pages", "Comments whose page is in no catalog."],
};
/** These start at zero, since Prometheus sees no increase in a series's first value. */
const DEAD_LETTER_CODES: ErrorCode[] = [
  "BAD_JSON",
  "BAD_COMMENT",
  "NEEDS_FORMAT",
  "BAD_DELETION",
  "TOO_LARGE",
  "INTERNAL",
];
const LATENCY_BUCKETS = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600];

/** What a worker has delivered, for Prometheus and the log. */
export class Metrics {
  readonly registry = new Registry();
  readonly totals = { records: 0, deadLetters: 0, skipped: 0, unknownPages: 0 };
  readonly retries = this.counter("kafka_retries", "Failures of Kafka that the worker tried to get past.");
  private readonly counts = Object.entries(COUNTS).map(
    ([count, [name, help]]) => [count as keyof Slice["counts"], this.counter(name, help)] as const,
  );
  private readonly records = this.counter("records", "Input records committed.");
  private readonly deadLetters = this.counter("dead_letters", "Dead letters published.", ["code"]);
  private readonly latency = new Histogram({
    name: "namedrop_latency_seconds",
    help: "From an input record's timestamp to its commit.",
    buckets: LATENCY_BUCKETS,
    registers: [this.registry],
  });

  constructor(health: Health, versions: () => Versions[]) {
    collectDefaultMetrics({ register: this.registry });
    for (const code of DEAD_LETTER_CODES) this.deadLetters.inc({ code }, 0);
    this.gauge("ready", "1 while the worker is ready.", [], (gauge) => gauge.set(health.hindrance ? 0 : 1));
    this.gauge("lag", "Offsets still to do in each assigned partition.", ["partition"], (gauge) => {
      for (const [partition, lag] of health.lags()) gauge.set({ partition }, lag);
    });
    const labels = ["schema", "catalog", "model", "domain", "restrictions", "threshold"] as const;
    this.gauge("versions_info", "The versions in use, as labels.", labels, (gauge) => {
      for (const each of versions()) gauge.set(Object.fromEntries(labels.map((label) => [label, each[label]])), 1);
    });
  }

  count({ input, counts }: Slice, deadLetterCodes: string[]): void {
    this.records.inc(input.length);
    for (const [count, counter] of this.counts) counter.inc(counts[count]);
    for (const code of deadLetterCodes) this.deadLetters.inc({ code });
    const now = Date.now();
    for (const { timestamp } of input) {
      if (Number(timestamp) > 0) this.latency.observe(Math.max(0, now - Number(timestamp)) / 1000);
    }
    this.totals.records += input.length;
    this.totals.deadLetters += deadLetterCodes.length;
    this.totals.skipped += counts.skipped;
    this.totals.unknownPages += counts.unknownPages;
  }

  private counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name: `namedrop_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private gauge(name: string, help: string, labelNames: readonly string[], fill: (gauge: Gauge) => void): void {
    const collect = (): void => {
      gauge.reset();
      fill(gauge);
    };
    const gauge = new Gauge({ name: `namedrop_${name}`, help, labelNames, collect, registers: [this.registry] });
  }
}
