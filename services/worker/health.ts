import { NamedropError } from "../../shared/contracts/errors.ts";

/** A worker that has been held up for this many seconds is not ready. */
const UNREADY_SECONDS = 15;

interface Progress {
  /** The first offset that is not done, and the end of what can be read. */
  next: number;
  end: number;
  /** For how many seconds records have waited with no progress. */
  stalled: number;
}

/**
 * Whether the worker is getting on with its work. Time is counted in calls of `tick`, one a second, so that a process
 * which was frozen or busy does not blame Kafka for it.
 */
export class Health {
  /** The last thing that went wrong. */
  lastCause?: string;
  private readonly patience: number;
  private phase: "waiting for a catalog" | "joining the group" | "running" = "waiting for a catalog";
  private partitions = new Map<number, Progress>();
  private sinceHeartbeat = 0;
  private sinceOffsets = 0;

  constructor(patience: number) {
    this.patience = patience;
  }

  /** Why the worker is not ready, if it is not. */
  get hindrance(): string | undefined {
    return this.phase === "running" ? this.heldUp(UNREADY_SECONDS) : this.phase;
  }

  /** How many offsets each assigned partition is behind. */
  *lags(): Generator<[partition: number, lag: number]> {
    for (const [partition, { next, end }] of this.partitions) yield [partition, Math.max(0, end - next)];
  }

  joining(): void {
    this.phase = "joining the group";
  }

  joined(partitions: number[]): void {
    this.phase = "running";
    this.heartbeat();
    this.partitions = new Map(
      partitions.map((partition) => [partition, this.partitions.get(partition) ?? { next: 0, end: 0, stalled: 0 }]),
    );
  }

  heartbeat(): void {
    this.sinceHeartbeat = 0;
  }

  advanced(partition: number, next: number): void {
    const progress = this.partitions.get(partition);
    if (progress) Object.assign(progress, { next, stalled: 0 });
  }

  /** Takes what the broker says of each partition: where the group has to go on from, and where it ends. */
  measured(offsets: { partition: number; next: number; end: number }[]): void {
    this.sinceOffsets = 0;
    for (const { partition, next, end } of offsets) {
      const progress = this.partitions.get(partition);
      if (!progress) continue;
      progress.end = end;
      if (next > progress.next) this.advanced(partition, next);
    }
  }

  /** Throws once the worker has been held up for longer than its patience. */
  tick(): void {
    if (this.phase === "waiting for a catalog") return;
    this.sinceHeartbeat++;
    this.sinceOffsets++;
    for (const progress of this.partitions.values())
      progress.stalled = progress.next < progress.end ? progress.stalled + 1 : 0;
    const reason = this.heldUp(this.patience);
    if (reason)
      throw new NamedropError(
        "KAFKA_FAILED",
        this.lastCause ? `${reason}; the last error was: ${this.lastCause}` : reason,
      );
  }

  private heldUp(seconds: number): string | undefined {
    if (this.sinceHeartbeat > seconds) return `Kafka has taken no heartbeat for ${seconds} s`;
    if (this.sinceOffsets > seconds) return `Kafka has given no offsets of the input for ${seconds} s`;
    for (const [partition, { stalled }] of this.partitions) {
      if (stalled > seconds) return `partition ${partition} has records waiting, and no progress for ${seconds} s`;
    }
  }
}
