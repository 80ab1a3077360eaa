// Rebuilds the common usage counts and the models of `general`, `film` and `brands`, and prints how well they do.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { buildCatalog } from "../../core/catalog/builder.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import { writeModel } from "../../core/disambiguate/model.ts";
import { DOMAIN_FILES, readDomain } from "../../core/domain/read-domain.ts";
import { writeUsage } from "../../core/domain/usage-file.ts";
import { COMMON_FOLDER, domainFolder, loadDomain, readDomainFiles } from "../../io/domain/domains.ts";
import { train } from "../train/train.ts";
import { readFieldData } from "./data.ts";
import { exams, sit } from "./figures.ts";
import { Material } from "./material.ts";
import { countCommonUsage } from "./usage.ts";

const SETS = { general: ["wnut", "fashion", "redial"], film: ["redial"], brands: ["fashion"] } as const;
const DOMAINS = Object.keys(SETS) as (keyof typeof SETS)[];
const PARTS = ["usage", ...DOMAINS, "figures"];

const command = new Command("train:domains")
  .addArgument(new Argument("[parts...]", "what to do").choices(PARTS).default(PARTS))
  .requiredOption("--data <dir>", "the folder of data sets")
  .parse();
const [parts]: string[][] = command.processedArgs;
const data = await readFieldData(command.opts().data);

if (parts.includes("usage")) {
  console.error("counting usage");
  const bare = readDomain({ ...(await readDomainFiles("general")), usage: undefined, model: undefined });
  // Titles are counted however rare they are, since many are everyday phrases.
  const titles = await compileCatalog(buildCatalog(data.redial.films), bare, { exact: true });
  const usage = await countCommonUsage(titles, bare, [...data.other.counted, ...data.chat]);
  await writeFile(join(COMMON_FOLDER, DOMAIN_FILES.usage), writeUsage(usage));
}

for (const name of DOMAINS.filter((each) => parts.includes(each))) {
  console.error(`training ${name}`);
  const domain = readDomain({ ...(await readDomainFiles(name)), model: undefined });
  const { model } = await train(await new Material(data, domain)[name]());
  // The model of `general` serves every domain that has none of its own.
  await writeFile(join(name === "general" ? COMMON_FOLDER : domainFolder(name), DOMAIN_FILES.model), writeModel(model));
}

if (parts.includes("figures")) {
  const all = exams(data);
  for (const name of DOMAINS) {
    const domain = await loadDomain(name);
    for (const exam of SETS[name].flatMap((set) => all[set])) console.log(await sit(domain, exam));
  }
}
