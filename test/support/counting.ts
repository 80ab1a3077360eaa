import { chartQuery } from "../../shared/contracts/charts.ts";
import { Charts } from "../../shared/core/chart/charts.ts";
import type { Catalogs } from "../../shared/core/chart/directory.ts";
import { Counter } from "../../shared/core/count/counter.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { annotated, recordOf } from "./dashboard.ts";

export const NOW = Date.parse("2024-06-15T12:00:00Z");

export interface Sent {
  key: string | null;
  value: string | null;
  timestamp?: number;
  inputKey?: string;
}

export const post = (...args: Parameters<typeof annotated>): Sent => recordOf(annotated(...args));
export const tombstone = (key: string, timestamp = NOW): Sent => ({ key, value: null, timestamp });

const bytes = (text: string | null) => (text === null ? null : Buffer.from(text));
export const topicRecords = (sent: Sent[], from = 0) =>
  sent.map(({ key, value, timestamp = NOW, inputKey }, at) => ({
    offset: from + at,
    timestamp,
    key: bytes(key),
    value: bytes(value),
    inputKey: inputKey ? Buffer.from(inputKey) : undefined,
  }));

/** The counting and the charts with no servers, at a time that the test sets. */
export class Counting {
  now = NOW;
  readonly counter: Counter;
  readonly charts: Charts;

  constructor({ ledger = new MemoryLedger(), catalogs = [] as Catalogs, retention = Number.POSITIVE_INFINITY } = {}) {
    this.counter = new Counter(ledger, { retention, clock: () => this.now });
    this.charts = new Charts(this.counter, () => catalogs);
  }

  async send(...sent: Sent[]) {
    const offset = this.counter.offset(0);
    await this.counter.count(0, offset, topicRecords(sent, offset));
    return this;
  }

  chart(query: object = {}) {
    return this.charts.chart(chartQuery.parse(query));
  }

  /** The rows as "name score". */
  ranks(query: object = {}) {
    return this.chart(query).rows.map(({ name, score }) => `${name} ${score}`);
  }
}
