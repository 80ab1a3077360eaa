import type { NamedCatalog } from "../../core/annotate/finder.ts";
import type { Day } from "../../core/catalog/dates.ts";
import type { NaiveReading } from "./naive-spots.ts";
import { type Point, precisionAt } from "./random-line.ts";
import { restrictedPoint } from "./restriction-plot.ts";

export interface Page {
  owner: number;
  readings: NaiveReading[];
  /** Random draws on this page's comments alone. */
  line: Point[];
}

export interface Restricted extends Point {
  /** Its precision over that of random draws of the same share, on the same page. */
  ratio: number;
}

const within =
  (reach: number) =>
  (field: string, value: number): string =>
    `${field} >= ${value - reach} and ${field} <= ${value + reach}`;
const atMost = (field: string, value: number): string => `${field} <= ${value}`;

/** Each is a fact of the music domain, and the ways to restrict the catalog to artists like one who has that value. */
const KINDS = [
  { name: "age", field: "age", restrictions: [within(0), within(5)] },
  { name: "career length", field: "career", restrictions: [within(0), within(5)] },
  { name: "recent album", field: "yearsSinceLatestAlbum", restrictions: [within(0), atMost] },
  { name: "album count", field: "albums", restrictions: [within(0), within(5)] },
];

/** Restricts each page by what the catalog knows of its artist on a day. */
export function realRestrictions(pages: Page[], catalog: NamedCatalog, day: Day): Record<string, Restricted[]> {
  const { compiled, domain } = catalog;
  const kinds = KINDS.map(({ name, field, restrictions }) => {
    const points = pages.flatMap(({ owner, readings, line }) => {
      const value = compiled.facts.get(domain.rules.facts[field], owner, day);
      if (Number.isNaN(value)) return [];
      return restrictions
        .map((restriction) => restrictedPoint(readings, catalog, [restriction(field, value)], day))
        .map((point) => ({ ...point, ratio: point.precision / precisionAt(line, point.share) }));
    });
    return [name, points.filter(({ ratio }) => Number.isFinite(ratio))];
  });
  return Object.fromEntries(kinds);
}
