import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";
import { STORE_SETTINGS } from "../live/options.ts";
import { counted, note } from "../terminal.ts";

export const verdicts = defineCommand({
  usage: "verdicts",
  summary: "Print the judged comments as labelled ones, for namedrop train and evaluate.",
  example: "namedrop verdicts > judged.jsonl",
  settings: STORE_SETTINGS,
  options: { "--complete": "only the comments that were read whole" },
  async run(_, settings, options: { complete?: boolean }) {
    const { dropErased } = await import("../../../shared/core/compete/erase.ts");
    const { chancesOf } = await import("../../../shared/core/compete/queue.ts");
    const { labelsOf } = await import("../../../shared/core/compete/verdicts.ts");
    const { write } = await import("../../../shared/io/files/files.ts");
    const { RedisBook } = await import("../../../shared/io/redis/book.ts");
    const { RedisLedger } = await import("../../../shared/io/redis/ledger.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    const labelled = await withStore(settings, (store) =>
      new RedisBook(store).use(async (book) => {
        await dropErased(book, new RedisLedger(store));
        const chances = chancesOf(book);
        // In order of key, so that the same verdicts train the same model.
        return [...book.cases]
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .flatMap(([, judged]) => {
            const { comment, verdict } = judged;
            if (!verdict || (options.complete && verdict.completeAt === null)) return [];
            return { ...labelsOf(comment, verdict), chance: chances.get(judged) };
          });
      }),
    );
    if (labelled.length === 0) {
      throw new NamedropError(
        "BAD_LABELS",
        `the namespace ${settings.namespace} has no such verdicts; see the dashboard's Review`,
      );
    }
    for (const comment of labelled) await write(process.stdout, `${JSON.stringify(comment)}\n`);
    const mentions = labelled.reduce((sum, { mentions }) => sum + mentions.length, 0);
    note(`Wrote ${counted(labelled.length, "comment")} with ${counted(mentions, "mention")}.`);
  },
});
