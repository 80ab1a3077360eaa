import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { discoverReply } from "../../shared/contracts/discover.ts";
import { keyOf } from "../../shared/contracts/identity.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { namedrop, output, parseLines, SAMPLE, toLines, until } from "../support/cli.ts";
import { Dashboard } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch } from "../support/scratch.ts";
import { fans } from "../support/unknown-names.ts";

const BAND = "I saw the band Velvet Okapi live last night";
const SONG = 'Their new song "Zebra Dawn" is great';
const comment = (text: string, id: string) => ({ id, text, author: id, about: "Portishead" });
const COMMENTS = [comment(BAND, "a"), comment("Velvet Okapi is my favorite band", "b"), comment(SONG, "c")];

function deploy() {
  const site = new Deployment(inject("addresses"));
  onTestFinished(() => site.close());
  return site;
}

test("catalog cluster and catalog duplicates print JSON Lines", async () => {
  expect(parseLines(await output(["catalog", "cluster"], "Intuit Inc.\nPink\nIntuit\nIntuit\n"))).toEqual([
    { name: "Intuit", variants: ["Intuit", "Intuit Inc."], count: 3 },
    { name: "Pink", variants: ["Pink"], count: 1 },
  ]);
  const entities = ["Adele", "The Beatles", "Beatles"].map((name) => ({ id: name, name, type: "artist" }));
  expect(parseLines(await output(["catalog", "duplicates", "-"], toLines(entities)))).toMatchObject([
    { type: "artist", owner: null, entities: [{ id: "The Beatles" }, { id: "Beatles" }] },
  ]);
});

test("discover reads plain comments with a catalog, and annotated ones without", async () => {
  expect(parseLines(await output(["discover", "--catalog", SAMPLE.catalog], toLines(COMMENTS)))).toMatchObject([
    { name: "Velvet Okapi", people: 2, type: "artist" },
    { name: "Zebra Dawn", people: 1, type: "track", owner: { entity: "artist:portishead" } },
  ]);
  expect(await output(["discover", "--print", "text"], toLines(fans(2, "{Zebra Dawn} by Adele")))).toContain(
    "Zebra Dawn: 2 people, likely track by Adele",
  );
  expect(await namedrop(["discover"], toLines(COMMENTS))).toMatchObject({ status: 1, stderr: /give --catalog/ });
});

test("workers follow the dashboard's decisions, which can be undone and travel with an export", async () => {
  const site = deploy();
  await site.run(["catalog", "load", SAMPLE.catalog]);
  await site.run(["send", "-"], toLines([...COMMENTS, comment('Their new song "Hush Hush Heron" is great', "gone")]));
  await site.produce([{ key: keyOf({ id: "gone" }), value: null }]);
  const worker = await site.startWorker("--unknown");
  const dashboard = await Dashboard.start(site);
  await dashboard.reaches({ comments: 3, erased: 1 });
  const { names } = discoverReply.parse(await dashboard.get("discover"));
  expect(names.map(({ name }) => name)).toEqual(["Velvet Okapi", "Zebra Dawn"]);
  expect(parseLines(await site.run(["discover", "--stream"]))).toEqual(names);

  const post = async (path: string, body: object) =>
    (await fetch(`${dashboard.url}/api/discover/${path}`, { method: "POST", body: JSON.stringify(body) })).json();
  let changes = 1;
  let sent = 4;
  const decide = async (path: string, body: object, text: string) => {
    expect(await post(path, body)).toHaveProperty("decisions");
    await worker.logged("loaded the catalog", ++changes);
    await site.run(["send", "-"], toLines([comment(text, `n${sent}`)]));
    await site.processed(++sent + 1);
    let found: { entity: string | null }[] | undefined;
    await until("the comment", async () => {
      found = parseLines(await site.run(["tail", "--until-end"])).find(({ id }) => id === `n${sent - 1}`)?.mentions;
      return found;
    });
    return found?.map(({ entity }) => entity);
  };
  expect(await decide("entity", { name: "Velvet Okapi", type: "artist" }, BAND)).toEqual(["artist:velvet-okapi"]);
  expect(await decide("reject", { names: ["zebra dawn"] }, SONG)).toEqual([]);
  expect((await dashboard.get("discover")).names).toEqual([]);
  expect(await decide("undo", { number: 2 }, SONG)).toEqual([null]);
  expect((await dashboard.get("discover")).names).toMatchObject([{ name: "Zebra Dawn" }]);
  const alias = { entity: "Sour Times", names: ["Zebra Dawn"] };
  expect(await decide("alias", alias, SONG)).toEqual(["track:portishead/sour-times"]);
  expect(await post("alias", alias)).toMatchObject({ error: { code: "BAD_CORRECTION" } });

  await site.run(["entity", "reject", "Best Song Ever"]);
  const [file, copy] = [join(scratch(), "backup.gz"), deploy()];
  await site.run(["export", file]);
  await copy.run(["import", file]);
  const actions = parseLines(await copy.run(["correction", "list"])).map(({ change }) => change.action);
  expect(actions).toEqual(["add-entity", "add-alias", "reject"]);

  const notes = await withStore({ redisUrl: site.variables.NAMEDROP_REDIS_URL, namespace: site.name }, (store) =>
    store.run((redis) => redis.hvals(store.key("counts:unknown"))),
  );
  expect(notes.length).toBeGreaterThan(2);
  expect(notes.join()).not.toMatch(/Heron|Okapi/);
});
