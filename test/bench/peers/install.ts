import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mavenClassPath } from "../../../scripts/servers/maven.ts";
import { ensure, JAVA, run } from "../../../scripts/servers/prerequisites.ts";
import { WORK } from "../inputs.ts";
import type { Matchers } from "../matchers.ts";

const here = (path: string): string => join(import.meta.dirname, path);

function python(...args: string[]): string[] {
  const environment = join(WORK, "python");
  const program = join(environment, "bin/python");
  if (!existsSync(program)) run("python3", ["-m", "venv", environment]);
  run(program, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", here("requirements.txt")]);
  return [program, here("python_peers.py"), ...args];
}

/** spaCy's makers do not publish the model on PyPI. */
function spacyModel(): string {
  const folder = join(WORK, "spacy-model");
  const source = ["--override-channels", "--channel", "conda-forge", "--no-deps", "spacy-model-en_core_web_sm=3.8.0"];
  if (!existsSync(folder)) run("micromamba", ["create", "--quiet", "--yes", "--prefix", folder, ...source]);
  return folder;
}

function solr(mode: string): string[] {
  ensure(JAVA);
  const home = join(WORK, "solr");
  rmSync(home, { recursive: true, force: true });
  cpSync(here("solr/conf"), join(home, "names/conf"), { recursive: true });
  writeFileSync(join(home, "names/core.properties"), "");
  writeFileSync(join(home, "solr.xml"), "<solr/>");
  const classPath = mavenClassPath("Solr", here("solr/pom.xml"), WORK);
  const options = ["-Xmx1g", "-XX:+UseParallelGC", `-Dlog4j2.configurationFile=${here("solr/log4j2.xml")}`];
  return ["java", ...options, "-cp", classPath, here("solr/SolrPeer.java"), mode, home];
}

export const PEERS: Matchers = {
  flashtext: () => python("flashtext"),
  pyahocorasick: () => python("pyahocorasick"),
  "ahocorasick_rs, NFA": () => python("ahocorasick_rs", "ContiguousNFA"),
  "ahocorasick_rs, DFA": () => python("ahocorasick_rs", "DFA"),
  "Solr Tagger, in-process": () => solr("direct"),
  "Solr Tagger, over HTTP": () => solr("http"),
  "spaCy PhraseMatcher": () => python("phrase_matcher"),
  "spaCy with tagger and parser": () => python("phrase_matcher", spacyModel()),
};
