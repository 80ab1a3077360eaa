import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../../io/package-path.ts";

export type Row = (string | number)[];

export function markdownTable([head, ...rows]: Row[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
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
