import type { Chart, CountedComment } from "../../contracts/charts.ts";

type Cell = string | number | boolean | null | undefined;

/** Without it, Excel reads UTF-8 as another encoding. */
const BYTE_ORDER_MARK = "\ufeff";
/** Where a spreadsheet could see a formula begin: in a cell, or after what other locales take for a separator. */
const FORMULA_START = /(?<=^|[;\t\r\n])(?=[ "\u00a0\u3000]{0,64}[=+\-@＝＋－＠])|^(?=\s)/g;

const cellOf = (cell: Cell): string =>
  typeof cell === "string" ? `"${cell.replace(FORMULA_START, "'").replaceAll('"', '""')}"` : String(cell ?? "");
const lineOf = (cells: Cell[]): string => `${cells.map(cellOf).join(",")}\r\n`;
const headerOf = (names: readonly string[]): string => `${BYTE_ORDER_MARK}${names.join(",")}\r\n`;

const CHART_COLUMNS = [
  "rank",
  "entity",
  "name",
  "type",
  "score",
  "people",
  "authors",
  "mentions",
  "positive",
  "negative",
  "sentiment",
  "anonymous",
  "undated",
  "previousRank",
  "change",
  "previousPeople",
  "owner",
  "votes",
  "topic",
] as const;

type ChartLine = Partial<Record<(typeof CHART_COLUMNS)[number], Cell>>;

/** In a breakdown, an entity's own line is followed by one for each of its topics. */
export function chartCsv({ rows }: Chart): string {
  const lines = rows.flatMap((row): ChartLine[] => {
    const { rank, entity, name, type, topics = [] } = row;
    const owner = row.owner?.name;
    const votes = row.votes?.map(({ source, points }) => `${source}: ${points}`).join(", ");
    return [{ ...row, owner, votes }, ...topics.map((counts) => ({ rank, entity, name, type, owner, ...counts }))];
  });
  return headerOf(CHART_COLUMNS) + lines.map((line) => lineOf(CHART_COLUMNS.map((column) => line[column]))).join("");
}

const COMMENT_COLUMNS = ["time", "undated", "source", "id", "author"] as const;
const MENTION_COLUMNS = ["entity", "name", "type", "sentiment", "confidence", "start", "end"] as const;
/** Of the comment, on each side of a mention. A whole text in each row would grow with the square of its length. */
const CONTEXT_LENGTH = 200;

/** A row for each mention. */
export async function* mentionsCsv(batches: AsyncIterable<CountedComment[]>): AsyncIterable<string> {
  yield headerOf([...COMMENT_COLUMNS, ...MENTION_COLUMNS, "surface", "context", "topics"]);
  for await (const comments of batches) {
    const lines = comments.flatMap((comment) =>
      comment.mentions.map((mention) =>
        lineOf([
          ...COMMENT_COLUMNS.map((column) => comment[column]),
          ...MENTION_COLUMNS.map((column) => mention[column]),
          comment.text.slice(mention.start, mention.end),
          comment.text.slice(Math.max(0, mention.start - CONTEXT_LENGTH), mention.end + CONTEXT_LENGTH),
          comment.topics.join(", "),
        ]),
      ),
    );
    yield lines.join("");
  }
}
