import { chartQuery } from "../../shared/contracts/charts.ts";
import type { AnnotatedComment } from "../../shared/contracts/comment.ts";
import { type Identity, keyOf } from "../../shared/contracts/identity.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import type { Annotator } from "../../shared/core/annotate/annotator.ts";
import type { TopicRecord } from "../../shared/core/count/update.ts";
import { KeyTable, MISSING } from "../../shared/core/tables/key-table.ts";
import { highHash, lowHash } from "../../shared/core/text/hash.ts";
import { write } from "../../shared/io/files.ts";
import type { OpenCatalog } from "../../shared/io/open-catalogs.ts";
import { printerFor } from "./print.ts";
import { formatChart } from "./print-chart.ts";

/** Where `annotate` puts its comments. `Item` is what it makes of each until a batch is written. */
export interface Output<Item> {
  add(comment: AnnotatedComment & Identity): Item;
  erase(identity: Identity): Item | undefined;
  write(items: Item[]): Promise<unknown>;
  finish?(): Promise<void>;
}

/** Prints each comment. What is printed cannot be taken back, so where posts `mayBeErased` an empty edit follows it. */
export function lineOutput(form: Settings["print"], annotator: Annotator, mayBeErased: boolean): Output<string> {
  const print = printerFor(form);
  const printed = new KeyTable();
  const hashOf = (identity: Identity): [number, number] => [highHash(keyOf(identity)), lowHash(keyOf(identity))];
  return {
    add(comment) {
      if (mayBeErased) printed.intern(...hashOf(comment));
      return print(comment);
    },
    erase(identity) {
      if (printed.get(...hashOf(identity)) === MISSING) return undefined;
      return print(annotator.annotate({ ...identity, text: "", deleted: true }));
    },
    write: (lines) => write(process.stdout, lines.join("")),
  };
}

/** Counts in memory what the dashboard would count from Kafka, and prints the chart at the end. */
export async function chartOutput(form: Settings["print"], catalogs: OpenCatalog[]): Promise<Output<TopicRecord>> {
  const { Charts } = await import("../../shared/core/chart/charts.ts");
  const { Counter } = await import("../../shared/core/count/counter.ts");
  const { MemoryLedger } = await import("../../shared/core/count/ledger.ts");

  const counter = new Counter(new MemoryLedger());
  const timestamp = Date.now();
  let offset = 0;
  const record = (identity: Identity, value: Buffer | null): TopicRecord => {
    return { offset: offset++, timestamp, key: Buffer.from(keyOf(identity)), value };
  };
  return {
    add: (comment) => record(comment, Buffer.from(JSON.stringify(comment))),
    erase: (identity) => record(identity, null),
    write: (records) => counter.count(0, 0, records),
    finish() {
      const chart = new Charts(counter, () => catalogs).chart(chartQuery.parse({}));
      return write(process.stdout, form === "json" ? `${JSON.stringify(chart)}\n` : formatChart(chart));
    },
  };
}
