import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { type Entity, parseEntity } from "../../contracts/entity.ts";
import { readComment } from "../../contracts/read-comment.ts";
import { readAllJsonLines } from "../../io/files/jsonl.ts";
import { readLabelled } from "../evaluate/labels.ts";
import { splitOther } from "../music/data.ts";

type Split = Record<"train" | "test", LabelledComment[]>;

export interface FieldData {
  fashion: Split & { gazetteer: string[] };
  /** Split by conversation: those with an odd number train. */
  redial: Split & { films: Entity[] };
  wnut: Split;
  other: ReturnType<typeof splitOther>;
  music: Comment[];
  /** Comments on music, with their artists and titles marked. */
  fans: LabelledComment[];
  /** Short Reddit comments with people's names masked. */
  chat: Comment[];
}

/** Reads the sets that `general`, `film` and `brands` are built from. */
export async function readFieldData(folder: string): Promise<FieldData> {
  const read = <T>(name: string, parse: (value: unknown) => T): Promise<T[]> =>
    readAllJsonLines(join(folder, `${name}.jsonl.gz`), parse);
  const labelled = (name: string): Promise<LabelledComment[]> => read(`labelled/${name}`, readLabelled);
  const turns = (await labelled("redial/test")).map((turn) => ({
    ...turn,
    mentions: turn.mentions.map((label) => ({ ...label, entity: (label as { entityId?: string }).entityId ?? null })),
  }));
  const gazetteer = await readFile(join(folder, "labelled/reddit-fashion/gazetteer.txt"), "utf8");
  return {
    fashion: {
      train: await labelled("reddit-fashion/train"),
      test: await labelled("reddit-fashion/eval"),
      gazetteer: gazetteer.split("\n").filter(Boolean),
    },
    redial: {
      train: turns.filter((turn: Comment) => Number(turn.group) % 2 === 1),
      test: turns.filter((turn: Comment) => Number(turn.group) % 2 === 0),
      films: await read("labelled/redial/catalog", parseEntity),
    },
    wnut: {
      train: [...(await labelled("wnut17/train")), ...(await labelled("wnut17/dev"))],
      test: await labelled("wnut17/test"),
    },
    other: splitOther(await read("comments/other", readComment)),
    music: await read("comments/music", readComment),
    fans: await labelled("fan-comments/train"),
    chat: await read("labelled/goemotions/train", readComment),
  };
}
