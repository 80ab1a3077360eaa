import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../../io/package-path.ts";

export type Row = (string | number)[];

/** With its columns lined up, as the formatter wants them. */
export function markdownTable([head, ...rows]: Row[]): string {
  const widths = head.map((_, at) => Math.max(3, ...[head, ...rows].map((cells) => String(cells[at]).length)));
  const line = (cells: Row): string => `| ${cells.map((cell, at) => String(cell).padEnd(widths[at])).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function fillIn(page: string, name: string, content: string): string {
  const opening = `<!-- ${name} -->`;
  const [from, to] = [page.indexOf(opening), page.indexOf(`<!-- /${name} -->`)];
  if (from < 0 || to < from) throw new Error(`the page has no place marked ${opening}`);
  return `${page.slice(0, from)}${opening}\n\n${content}\n\n${page.slice(to)}`;
}

/** Prints a table, and puts it in its place in docs/study.md. */
export function publishTable(name: string, rows: Row[], note: string): void {
  const content = `${markdownTable(rows)}\n\n${note}`;
  console.log(`${content}\n`);
  const path = packagePath("docs/study.md");
  writeFileSync(path, fillIn(readFileSync(path, "utf8"), name, content));
}

export function publishPlot(name: string, svg: string): void {
  writeFileSync(packagePath(`docs/images/${name}.svg`), svg);
}
