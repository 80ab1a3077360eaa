import type { LabelledComment } from "../../contracts/comment.ts";
import type { NamedCatalog } from "../../core/annotate/finder.ts";
import { NO_ENTITY } from "../../core/catalog/catalog.ts";
import { percent } from "../evaluate/score.ts";
import { readNaively } from "./naive-spots.ts";
import { publishPlot, publishTable } from "./publish.ts";
import { fitPowerLaw, type Point, randomLine } from "./random-line.ts";
import { type Page, realRestrictions } from "./real-restrictions.ts";
import { latestDay, sharePlot } from "./restriction-plot.ts";
import { titleSpots } from "./title-spots.ts";

const quantile = (values: number[], part: number): number =>
  values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * part)];

/** Naive precision under random and real restrictions. Nothing here is learned, so any labelled comments will do. */
export function studyRestrictions(comments: LabelledComment[], music: NamedCatalog): void {
  const { catalog } = music.compiled;
  const readings = readNaively(comments, music.compiled).filter(({ pageOwner }) => pageOwner !== NO_ENTITY);
  const pages = [...new Set(readings.map(({ pageOwner }) => pageOwner))].map((owner): Page => {
    const own = readings.filter(({ pageOwner }) => pageOwner === owner);
    return { owner, readings: own, line: randomLine(own, catalog) };
  });
  pages.sort((a, b) => b.readings.length - a.readings.length);

  const line = randomLine(readings, catalog);
  const { gainPerTenth, fit } = fitPowerLaw(line);
  publishTable(
    "random",
    [
      ["other artists kept, %", "entities kept, %", "mean precision", "nine draws in ten"],
      ...line.map(({ chance, share, precision, spread }) => [
        100 * chance,
        share.toFixed(2),
        precision.toFixed(1),
        spread[0] === spread[1] ? "" : spread.map((bound) => bound.toFixed(1)).join(" to "),
      ]),
    ],
    `${readings.length} comments on ${pages.length} pages. By the best-fitting power law (R² ${fit.toFixed(2)}), ` +
      `a tenth of the catalog gives ${gainPerTenth.toFixed(1)} times the precision.`,
  );

  const spots = readings.flatMap(titleSpots);
  const precisionOf = (some: typeof spots): string =>
    some.length === 0 ? "" : percent(some.filter(({ good }) => good).length, some.length).toFixed(1);
  publishTable(
    "pages",
    [
      ["page", "comments", "whole catalog", "artist known", "title spots", "their precision", "gain from a tenth"],
      ...pages.map(({ owner, readings, line }) => {
        const own = readings.flatMap(titleSpots);
        const ends = [line[line.length - 1], line[0]].map(({ precision }) => precision.toFixed(1));
        const gain = fitPowerLaw(line).gainPerTenth.toFixed(1);
        return [catalog.name(owner), readings.length, ...ends, own.length, precisionOf(own), gain];
      }),
    ],
    `Over all pages, ${precisionOf(spots)}% of ${spots.length} title spots are good.`,
  );

  const day = latestDay(comments);
  const restricted = realRestrictions(pages, music, day);
  publishTable(
    "real",
    [
      ["restriction", "points", "median entities kept, %", "median precision", "median ratio to random", "middle half"],
      ...Object.entries(restricted).map(([name, points]) => {
        const at = (key: keyof Point | "ratio", part: number, digits: number): string =>
          quantile(
            points.map((point) => point[key]),
            part,
          ).toFixed(digits);
        const half = `${at("ratio", 0.25, 2)} to ${at("ratio", 0.75, 2)}`;
        return [name, points.length, at("share", 0.5, 2), at("precision", 0.5, 1), at("ratio", 0.5, 2), half];
      }),
    ],
    `Facts are as of ${String(day).replace(/(\d{4})(\d\d)/, "$1-$2-")}, the date of the latest comment.`,
  );
  publishPlot("restrictions", sharePlot({ "random draws, all pages": line }, restricted));
}
