import type { Discovered } from "../../../shared/contracts/discover.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";
import { type Given, optionsOf, readParameters } from "../parameters.ts";
import { printsText } from "../print/comment.ts";
import { counted, endProgress, note, printable } from "../terminal.ts";

function format({ name, variants, people, type, owner, aliasOf, examples }: Discovered["names"][number]): string {
  const lines = [
    `${name}: ${counted(people, "person", "people")}, likely ${type}${owner ? ` by ${owner.name}` : ""}`,
    variants.length > 1 && `also written ${variants.slice(1).join(", ")}`,
    aliasOf && `perhaps ${aliasOf.entity}`,
    ...examples.map(({ before, surface, after }) => `| ${before}[${surface}]${after}`.replace(/\s+/g, " ")),
  ];
  return `${printable(lines.filter(Boolean).join("\n    "))}\n`;
}

export const discover = defineCommand({
  usage: "discover [files...]",
  summary: "Rank the names that the catalog lacks by how many people use them, in files, standard input or the stream.",
  example: "namedrop discover --catalog music.jsonl comments.jsonl --type track",
  settings: [
    "catalog",
    "domain",
    "model",
    "usage",
    "threshold",
    "tagger",
    "format",
    "dateOrder",
    "kafkaBrokers",
    "outputTopic",
    "redisUrl",
    "namespace",
    "print",
  ],
  options: {
    "--stream": "read the topic of annotated comments to its end",
    ...optionsOf("type", "limit", "from", "to", "days", "tz"),
  },
  async run(files, settings, options: Given) {
    const { discoverQuery } = await import("../../../shared/contracts/discover.ts");
    const { readFiles, readStream } = await import("../unknown-names.ts");

    // For files, --source names their source, as it does for annotate.
    const query = readParameters(discoverQuery, { ...options, source: options.stream && options.source });
    if (options.stream && files.length > 0) throw new NamedropError("BAD_SETTING", "give files or --stream, not both");
    const { discovery, known } = await (options.stream ? readStream(settings) : readFiles(files, settings));
    const { names, total } = await discovery.rank(query, known);
    endProgress();
    for (const name of names) console.log(printsText(settings.print) ? format(name) : JSON.stringify(name));
    const hint = total === 0 ? " In annotated comments they are marked by annotate --unknown or worker --unknown." : "";
    note(`Found ${counted(total, "unknown name")}${total > names.length ? "; see more with --limit" : ""}.${hint}`);
  },
});
