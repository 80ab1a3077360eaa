import { table } from "../../services/cli/terminal.ts";
import type { Comment } from "../../shared/contracts/comment.ts";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { buildCatalog } from "../../shared/core/catalog/builder.ts";
import { compileCatalog } from "../../shared/core/catalog/compile.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { median, processorSecondsOf, whole } from "./figures.ts";
import type { Workload } from "./workload.ts";

const PASSES = 5;
const SAMPLE = 2000;

type Trial = [annotator: Annotator, comments: Comment[]];

function microsecondsEach([annotator, comments]: Trial): number {
  const pass = (): number => processorSecondsOf(() => comments.map((comment) => annotator.annotate(comment)));
  return (median(Array.from({ length: PASSES }, pass)) * 1e6) / comments.length;
}

/** How the time for a comment grows when one thing about it is made ten times as large. Returns a table. */
export async function benchGrowth({ compiled, comments }: Workload): Promise<string> {
  const catalogs = await openCatalogs({ catalog: [compiled], domain: [] });
  const [{ domain }] = catalogs;
  const plain = new Annotator({ catalogs });
  const sample = comments.filter((_, at) => at % Math.floor(comments.length / SAMPLE) === 0);
  const allText = sample.map(({ text }) => text).join(" ");

  const ofLength = async (length: number): Promise<Trial> => {
    const count = Math.floor(allText.length / length);
    return [plain, Array.from({ length: count }, (_, n) => ({ text: allText.slice(n * length, (n + 1) * length) }))];
  };
  const repeated = async (times: number): Promise<Trial> => [
    plain,
    sample.map((comment) => ({ ...comment, text: `${comment.text}\n`.repeat(times) })),
  ];
  // Every restriction holds for every comment, and next to no entity fails one, so that each is tested.
  const restricted = async (length: number): Promise<Trial> => {
    const restrictions = Array.from({ length }, (_, n) => ({ name: `r${n}`, expression: `name != "nobody ${n}"` }));
    return [new Annotator({ catalogs, restrictions }), sample];
  };
  const sharing = async (length: number): Promise<Trial> => {
    const entities = Array.from({ length }, (_, n) => [
      { id: `artist:${n}`, type: "artist", name: `Band ${n}` },
      { id: `track:${n}`, type: "track", name: "Glory Box", parents: [`artist:${n}`] },
    ]);
    const shared = { name: domain.name, domain, compiled: await compileCatalog(buildCatalog(entities.flat()), domain) };
    const asked = sample.map((_, n) => ({ text: 'I love the song "Glory Box"', about: `artist:${n % 360}` }));
    return [new Annotator({ catalogs: [shared] }), asked];
  };

  const cases = [
    ["copies of its text in a comment", 1, repeated],
    ["characters, of many comments joined", 500, ofLength],
    ["characters, of many comments joined", 5000, ofLength],
    ["restrictions", 10, restricted],
    ["entities that share a name", 360, sharing],
  ] as const;
  microsecondsEach([plain, sample]);
  const rows = [["", "size", "µs a comment", "at ten times the size", "growth"]];
  for (const [name, size, trial] of cases) {
    const [small, large] = [microsecondsEach(await trial(size)), microsecondsEach(await trial(size * 10))];
    rows.push([name, whole(size), whole(small), whole(large), `${(large / small).toFixed(1)} times`]);
  }
  return `${table(rows)}\nProcessor time, median of ${PASSES} passes over the same comments.`;
}
