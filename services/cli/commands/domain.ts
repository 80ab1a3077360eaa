import { isAbsolute } from "node:path";
import type { InitOptions } from "../../../shared/io/domain/init-domain.ts";
import { defineCommand } from "../command.ts";
import { note, table } from "../terminal.ts";

export const domainInit = defineCommand({
  usage: "init <folder>",
  summary: "Write a domain folder that works at once, to edit for your own field.",
  example: "namedrop domain init games --type game",
  settings: [],
  options: {
    "--from <name|dir>": "the domain to copy (default: general)",
    "--type <word>": "what the names in a plain list are (default: entity)",
  },
  async run([folder], _, options: InitOptions) {
    const { initDomain } = await import("../../../shared/io/domain/init-domain.ts");

    const files = await initDomain(folder, options);
    // A bare name could be that of a bundled domain.
    const path = isAbsolute(folder) || /^\.\.?(\/|$)/.test(folder) ? folder : `./${folder}`;
    note(`Wrote ${files.join(", ")} in ${path}. Use it with: namedrop annotate --domain ${path} --catalog FILE`);
  },
});

export const domainList = defineCommand({
  usage: "list",
  summary: "List the bundled domains.",
  example: "namedrop domain list",
  settings: [],
  async run() {
    const { domainFolder, loadDomain, shippedDomains } = await import("../../../shared/io/domain/domains.ts");

    const rows = [["name", "types", "folder"]];
    for (const name of shippedDomains()) {
      rows.push([name, Object.keys((await loadDomain(name)).rules.types).join(", "), domainFolder(name)]);
    }
    console.log(table(rows));
  },
});
