import type { Logger } from "pino";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { createKafka } from "../../../shared/io/kafka/client.ts";
import { kafkaLogging } from "../../../shared/io/log.ts";
import { repeat } from "../jobs.ts";
import type { DashboardSettings } from "../settings.ts";
import type { Desk } from "./desk.ts";
import { VerdictTopic } from "./inbox.ts";
import type { Referee } from "./referee.ts";

/** Erases, moves the shares and reads the verdict topic, until the signal is given. None of it holds up counting. */
export async function runReview(
  { desk, referee }: { desk: Desk; referee: Referee },
  settings: DashboardSettings,
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  const { verdictTopic, outputTopic } = settings;
  if (verdictTopic === outputTopic) throw new NamedropError("BAD_SETTING", "the verdict and output topics must differ");
  const topic = verdictTopic && new VerdictTopic(createKafka(settings, kafkaLogging(log)), verdictTopic, desk, log);
  const keep = (job: () => Promise<void>, failure: string): Promise<void> =>
    repeat(job, signal, (cause) => log.warn({ cause }, failure));
  await Promise.all([
    keep(() => desk.tidy(), "not tidying the review queue"),
    keep(() => referee.steer(), "not moving the shares"),
    topic && keep(async () => desk.live.catalogs && (await topic.read(signal)), "not reading verdicts"),
  ]);
}
