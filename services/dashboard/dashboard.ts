import type { Logger } from "pino";
import { Charts } from "../../shared/core/chart/charts.ts";
import type { Catalogs } from "../../shared/core/chart/directory.ts";
import { leaderOf } from "../../shared/core/compete/lineup.ts";
import { NotingCounter } from "../../shared/core/discover/notes.ts";
import { Feeds } from "../../shared/core/feed/feeds.ts";
import { Interests } from "../../shared/core/feed/interests.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { LiveAnnotator } from "../../shared/io/live/live-annotator.ts";
import { kafkaLogging } from "../../shared/io/log.ts";
import { RedisInterests } from "../../shared/io/redis/interests.ts";
import { RedisLedger } from "../../shared/io/redis/ledger.ts";
import { RedisNotes } from "../../shared/io/redis/notes.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { keepIndexed } from "./indexing.ts";
import { Desk } from "./review/desk.ts";
import { offer } from "./review/intake.ts";
import { Referee } from "./review/referee.ts";
import { runReview } from "./review/review.ts";
import type { Backend } from "./route.ts";
import { Scout } from "./scout.ts";
import { serve } from "./server.ts";
import type { DashboardSettings } from "./settings.ts";
import { Stream } from "./stream.ts";

const DAY_MS = 86_400_000;
const NO_CATALOGS: Catalogs = [];

/** Counts and serves until the signal is given. Throws if it cannot go on. */
export function runDashboard(
  settings: DashboardSettings & { rebuild?: boolean },
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  return withStore(settings, async (store) => {
    const ledger = new RedisLedger(store, settings.outputTopic);
    const notes = new RedisNotes(store);
    const counter = new NotingCounter(ledger, notes, { retention: settings.retention && settings.retention * DAY_MS });
    const live = new LiveAnnotator(store, { ...settings, explain: true }, log);
    const catalogs = (): Catalogs => live.catalogs ?? NO_CATALOGS;
    const desk = new Desk(store, ledger, live, settings.threshold);
    const review = { desk, referee: new Referee(store, settings, desk, log) };
    const topic = settings.outputTopic;
    const stream = new Stream(createKafka(settings, kafkaLogging(log)), topic, counter, log, (partition, records) =>
      offer(desk, `${topic}/${partition}`, records),
    );
    const charts = new Charts(counter, catalogs);
    const scout = new Scout(store, ledger, notes, live.stored);
    const backend: Backend = {
      charts,
      feeds: new Feeds(ledger, catalogs),
      interests: new Interests(new RedisInterests(store), catalogs),
      isReady: () => stream.isReady,
      health: () => stream.health(),
      annotator: () => (live.catalogs ? leaderOf(live.models).annotator : undefined),
      store,
      review,
      scout,
    };
    const server = await serve(settings, backend, ({ stack }) =>
      log.error({ code: "INTERNAL", stack }, "a request failed"),
    );
    log.info({ url: server.url }, "listening");
    try {
      if (settings.rebuild) await ledger.clear().then(() => notes.clear());
      // It writes nothing, so a stop does not wait for it.
      void keepIndexed(backend, log, signal);
      void scout.keepSwept(log, signal);
      // Counting needs no catalog, so it does not wait for one.
      await Promise.all([
        live.start(signal),
        runReview(review, settings, log, signal),
        stream.run(signal, () => charts.prepare()),
      ]);
    } finally {
      live.stop();
      server.close();
    }
    log.info("stopped");
  });
}
