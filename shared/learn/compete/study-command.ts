import { Command } from "commander";
import { samplesOf } from "../../core/compete/evidence.ts";
import { Panel } from "../../core/compete/panel.ts";
import { standingsOf } from "../../core/compete/standings.ts";
import { openCatalogs } from "../../io/catalogs/open-catalogs.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";
import { seededRandom } from "../logistic.ts";
import { mean } from "../study/random-line.ts";
import { DEGRADES_ON, inventor, NOISE, SCENARIOS, trueScore } from "./scenarios.ts";
import { type Known, type Run, reversalsOf, simulate } from "./simulate.ts";

const options = new Command("study:models")
  .option("--seeds <n>", "runs of each scenario", Number, 30)
  .option("--from <n>", "the first seed", Number, 1)
  .option("--catalog <file>", "with --labels: also check the figures on real comments")
  .option("--labels <file>", "labelled comments")
  .parse()
  .opts();
const seeds = Array.from({ length: options.seeds }, (_, at) => options.from + at);

const play = (name: keyof typeof SCENARIOS): Pick<Run, "shares" | "traffic">[] =>
  seeds.map((seed) => {
    const { shares, traffic } = simulate(`${name}${seed}`, SCENARIOS[name](seed));
    return { shares, traffic };
  });

/** Tells of the first day from which the traffic stays as it should be. */
function report(what: string, series: number[][], holds: (traffic: number) => boolean): void {
  const days = series.map((traffic) => traffic.findLastIndex((part) => !holds(part)) + 2).sort((a, b) => a - b);
  const reached = days.filter((day) => day <= series[0].length).length;
  console.log(
    `${what}: ${reached} of ${days.length} runs; from day ${days[days.length >> 1]} in the median, ${days.at(-1)} at the latest`,
  );
}

function simulations(): void {
  const invent = inventor(0);
  const comments = Array.from({ length: 200_000 }, () => invent(NOISE));
  console.log(
    `True F1: ${Object.keys(NOISE)
      .map((model) => `${model} ${trueScore(comments, model).f1}`)
      .join(", ")}`,
  );

  const better = play("better").map(({ traffic }) => traffic);
  report("good, from 5% against fair, has 90% of the traffic", better, (part) => part >= 0.9);
  const degrades = play("degrades").map(({ traffic }) => traffic.slice(DEGRADES_ON));
  report("good, turned poor against fair, has 10% or less", degrades, (part) => part <= 0.1);
  const equal = play("equal").map(({ shares }) => shares);
  const moved = equal.filter((shares) => shares.some((share) => share !== 50));
  const reversed = equal.filter((shares) => reversalsOf([50, ...shares]) > 0);
  console.log(
    `fair against fair, 30 days: a share moved in ${moved.length} of ${equal.length} runs, and back in ${reversed.length}`,
  );
}

/** Reviews a stream drawn from the labelled comments, and compares the figures with the truth. */
async function realComments(): Promise<void> {
  const catalogs = await openCatalogs({ catalog: [options.catalog], domain: [] });
  const panel = new Panel([{ version: "own", catalogs }]);
  const labelled = await readLabelledFiles([options.labels]);
  const comments = labelled.map((each): Known => ({ labelled: each, readings: panel.read(each) }));
  const models = [{ name: "own", version: "own", share: 100 }];
  const runs = seeds.map((seed) => {
    const random = seededRandom(seed);
    const draw = (): Known => comments[Math.floor(random() * comments.length)];
    const { book, now } = simulate(`real${seed}`, { models, days: 4, commentsADay: 4000, verdictsADay: 100, draw });
    const samples = samplesOf(book, now);
    const figuresOf = (given: typeof samples) => standingsOf(book, given, models, now)[0].figures;
    return {
      corrected: figuresOf(samples),
      uncorrected: figuresOf(samples.map((sample) => ({ ...sample, weight: 1 }))),
    };
  });
  for (const figure of ["precision", "recall", "f1"] as const) {
    const estimates = (["corrected", "uncorrected"] as const).map((kind) => {
      const values = runs.map((run) => 100 * (run[kind][figure] ?? Number.NaN));
      const spread = Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
      return `${kind} ${mean(values).toFixed(1)} ± ${spread.toFixed(1)}`;
    });
    console.log(`${figure}: true ${trueScore(comments, "own")[figure]}, ${estimates.join(", ")}`);
  }
}

if (options.labels) await realComments();
else simulations();
