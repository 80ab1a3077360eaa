import { escapeUTF8 } from "entities/escape";

export interface Axis {
  label: string;
  /** The values that get a mark, from the least to the greatest. */
  ticks: number[];
  log?: boolean;
}

export interface Series {
  name: string;
  points: { x: number; y: number; label?: string }[];
  /** Draws the points alone, without a line through them. */
  scatter?: boolean;
}

const [WIDTH, HEIGHT] = [720, 420];
const [LEFT, RIGHT, TOP, BOTTOM] = [70, 520, 44, 364];
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

function scale({ ticks, log }: Axis, from: number, to: number): (value: number) => number {
  const bend = log ? Math.log : (value: number): number => value;
  const [least, most] = [bend(ticks[0]), bend(ticks[ticks.length - 1])];
  return (value) => Math.round(from + (to - from) * Math.min(Math.max((bend(value) - least) / (most - least), 0), 1));
}

const text = (x: number, y: number, content: string | number, attributes = ""): string =>
  `<text x="${x}" y="${y}" ${attributes}>${escapeUTF8(String(content))}</text>`;

/** A line or scatter plot as an SVG document. */
export function plot(title: string, across: Axis, up: Axis, series: Series[]): string {
  const [x, y] = [scale(across, LEFT, RIGHT), scale(up, BOTTOM, TOP)];
  const grid = (path: string): string => `<path d="${path}" stroke="#e3e3e3"/>`;
  const drawn = series.flatMap(({ name, points, scatter }, at) => {
    const colour = COLOURS[at % COLOURS.length];
    const line = points.map((point) => `${x(point.x)},${y(point.y)}`).join(" ");
    return [
      scatter ? "" : `<polyline points="${line}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...points.map(
        (point) => `<circle cx="${x(point.x)}" cy="${y(point.y)}" r="${scatter ? 4 : 2.5}" fill="${colour}"/>`,
      ),
      ...points.flatMap((point) =>
        point.label ? text(x(point.x) + 6, y(point.y) - 7, point.label, 'font-size="11"') : [],
      ),
      `<circle cx="${RIGHT + 24}" cy="${TOP + 8 + at * 20}" r="5" fill="${colour}"/>`,
      text(RIGHT + 36, TOP + 12 + at * 20, name),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${escapeUTF8(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(LEFT, 24, title, 'font-size="15" font-weight="bold"'),
    ...across.ticks.map(
      (tick) => grid(`M${x(tick)} ${TOP}V${BOTTOM}`) + text(x(tick), BOTTOM + 18, tick, 'text-anchor="middle"'),
    ),
    ...up.ticks.map(
      (tick) => grid(`M${LEFT} ${y(tick)}H${RIGHT}`) + text(LEFT - 8, y(tick) + 4, tick, 'text-anchor="end"'),
    ),
    text((LEFT + RIGHT) / 2, HEIGHT - 14, across.label, 'text-anchor="middle"'),
    text(-(TOP + BOTTOM) / 2, 20, up.label, 'text-anchor="middle" transform="rotate(-90)"'),
    ...drawn.filter(Boolean),
    "</svg>\n",
  ].join("\n");
}
