import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Review } from "../../../shared/contracts/models.ts";
import type { Settings } from "../../../shared/contracts/settings.ts";
import type { VerdictMessage } from "../../../shared/contracts/verdict.ts";
import { THRESHOLDS } from "../../../shared/core/annotate/annotator.ts";
import type { Book } from "../../../shared/core/compete/book.ts";
import { dropErased, erasedAmong } from "../../../shared/core/compete/erase.ts";
import { Panel } from "../../../shared/core/compete/panel.ts";
import { expire, inOrder } from "../../../shared/core/compete/queue.ts";
import { progressOf } from "../../../shared/core/compete/standings.ts";
import { caseKey, commentOf, takeVerdict } from "../../../shared/core/compete/verdicts.ts";
import type { Id } from "../../../shared/core/count/entry.ts";
import type { Ledger } from "../../../shared/core/count/ledger.ts";
import type { LiveAnnotator } from "../../../shared/io/live/live-annotator.ts";
import { RedisBook } from "../../../shared/io/redis/book.ts";
import type { Store } from "../../../shared/io/redis/store.ts";

/** How long a comment that one reviewer was shown is kept from the others. */
const HOLD_SECONDS = 120;

const HOLD = `
  if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1], 'EX', ${HOLD_SECONDS})
  return 1`;

/** Hands comments to reviewers, and takes their verdicts. */
export class Desk {
  readonly book: RedisBook;
  readonly ledger: Ledger;
  readonly live: LiveAnnotator;
  private readonly store: Store;
  private readonly threshold: number;
  private readonly panels = new WeakMap<LiveAnnotator["models"], Panel>();
  /** The ledger's revision, up to which erasures have been carried out. */
  private erasedUpTo?: string;

  constructor(store: Store, ledger: Ledger, live: LiveAnnotator, threshold: Settings["threshold"]) {
    this.book = new RedisBook(store);
    this.ledger = ledger;
    this.live = live;
    this.store = store;
    this.threshold = typeof threshold === "string" ? THRESHOLDS[threshold] : threshold;
  }

  get panel(): Panel {
    const { models, restrictions } = this.live;
    if (models.length === 0) {
      throw new NamedropError("NO_CATALOG", "there is no catalog yet; run namedrop catalog load FILE");
    }
    return this.panels.getOrInsertComputed(models, () => new Panel(models, restrictions));
  }

  /** The first comment that no other reviewer holds, or the one with that key. */
  next(reviewer: string, wanted?: Id): Promise<Review> {
    const { panel } = this;
    return this.book.use(async (book) => {
      const key = wanted ?? (await this.hold(book, reviewer));
      const found = key && book.cases.get(key);
      if (wanted && !found) throw new NamedropError("NOT_FOUND", "that comment is no longer kept");
      const shown = found ? { key, comment: found.comment, proposals: panel.propose(found) } : null;
      return { ...progressOf(book), case: shown };
    });
  }

  /** Is called within `book.use`. */
  async take(book: Book, message: VerdictMessage, received: number): Promise<Id> {
    const key = caseKey(commentOf(message));
    const erased = await erasedAmong(this.ledger, [key]);
    if (erased.size > 0) throw new NamedropError("BAD_VERDICT", "the comment has been erased");
    takeVerdict(book, message, { panel: this.panel, threshold: this.threshold, received, now: Date.now() });
    return key;
  }

  /** Drops the comments that were erased, and those that have waited too long. */
  async tidy(): Promise<void> {
    this.erasedUpTo = await this.book.use((book) => dropErased(book, this.ledger, this.erasedUpTo));
    await this.book.use((book) => expire(book, Date.now()));
  }

  private async hold(book: Book, reviewer: string): Promise<Id | undefined> {
    for (const { key } of inOrder(book)) {
      if (await this.store.run((redis) => redis.eval(HOLD, 1, this.store.key(`review:held:${key}`), reviewer)))
        return key;
    }
  }
}
