import { type Catalog, NO_ENTITY } from "../../core/catalog/catalog.ts";
import { mix } from "../../core/text/hash.ts";
import { type Keeps, type NaiveReading, naivePrecision } from "./naive-spots.ts";

/** Both in per cent: how much of the catalog's entities is kept, and naive mode's precision with them. */
export interface Point {
  share: number;
  precision: number;
}

export interface Draws extends Point {
  /** The chance that an owner other than the page's is kept. */
  chance: number;
  /** The precisions between which nine draws in ten fall. */
  spread: [number, number];
}

const DRAWS = 200;
const CHANCES = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1];

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Keeps the page's owner, and each other owner by chance, with all their titles. */
export function randomDraw(chance: number, seed: number): Keeps {
  const salt = mix(seed, 1);
  const limit = chance * 2 ** 32;
  return ({ owner }, { pageOwner }) => owner === pageOwner || mix(owner, salt) >>> 0 < limit;
}

/** Mean naive precision as more of the catalog is drawn. Draws that find nothing have no precision, and are left out. */
export function randomLine(readings: readonly NaiveReading[], catalog: Catalog): Draws[] {
  const own = mean(readings.map(({ pageOwner }) => (pageOwner === NO_ENTITY ? 0 : catalog.owned(pageOwner).length)));
  return CHANCES.flatMap((chance, size) => {
    const precisions = Array.from({ length: chance === 0 || chance === 1 ? 1 : DRAWS }, (_, draw) =>
      naivePrecision(readings, randomDraw(chance, size * DRAWS + draw)),
    )
      .filter((precision) => !Number.isNaN(precision))
      .sort((a, b) => a - b);
    if (precisions.length === 0) return [];
    const tail = Math.floor(precisions.length / 20);
    return {
      chance,
      share: 100 * (chance + ((1 - chance) * own) / catalog.size),
      precision: mean(precisions),
      spread: [precisions[tail], precisions[precisions.length - 1 - tail]],
    };
  });
}

/** The least-squares line on log-log axes: what a tenth of the catalog multiplies precision by, and the fit's R². */
export function fitPowerLaw(points: readonly Point[]): { gainPerTenth: number; fit: number } {
  const centredLogs = (key: keyof Point): number[] => {
    const logs = points.map((point) => Math.log10(point[key]));
    return logs.map((value) => value - mean(logs));
  };
  const [x, y] = [centredLogs("share"), centredLogs("precision")];
  const covariance = (a: number[], b: number[]): number => mean(a.map((value, at) => value * b[at]));
  const slope = covariance(x, y) / covariance(x, x);
  return { gainPerTenth: 10 ** -slope, fit: (slope * covariance(x, y)) / covariance(y, y) };
}

/** The line's precision at a share, straight between its points on log-log axes. */
export function precisionAt(line: readonly Point[], share: number): number {
  const next = line.findIndex((point) => point.share >= share);
  if (next <= 0) return line[next === 0 ? 0 : line.length - 1].precision;
  const [from, to] = [line[next - 1], line[next]];
  const part = Math.log(share / from.share) / Math.log(to.share / from.share);
  return from.precision ** (1 - part) * to.precision ** part;
}
