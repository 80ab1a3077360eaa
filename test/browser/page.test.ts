import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { CHROMIUM, ensure } from "../../scripts/servers/prerequisites.ts";
import { createAnnotator } from "../../shared/index.ts";
import { parseLines, SAMPLE } from "../support/cli.ts";
import { annotated, Dashboard, onTopics, openOutput, recordOf } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { shiftedModel } from "../support/models.ts";
import { scratchFile } from "../support/scratch.ts";
import { fans } from "../support/unknown-names.ts";

const MARKUP = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script><b>&amp;`;
const TOKEN = "a-token-for-this-test";

let browser: Browser;
let site: Deployment;
let dashboard: Dashboard;
let output: Awaited<ReturnType<typeof openOutput>>;

beforeAll(async () => {
  ensure(CHROMIUM);
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  });
  site = new Deployment(inject("addresses"));
  output = await openOutput(site);
  await site.run(["catalog", "load", SAMPLE.catalog]);
  const named = annotated("named", "Queen");
  Object.assign(named.mentions[0], { entity: `artist:${MARKUP}`, name: MARKUP });
  const comments = [
    annotated("marked", `love Adele ${MARKUP}`, { author: MARKUP, source: MARKUP }),
    annotated("plain", "Hello by Adele", { source: "forum", ...onTopics(MARKUP) }),
    annotated("long", `Muse ${"a".repeat(5000)}`, { source: "forum" }),
    named,
  ];
  await output.publish(comments.map(recordOf));
  dashboard = await Dashboard.start(site);
  await dashboard.reaches({ comments: comments.length });
  await dashboard.command.logged("loaded the catalog");
});

afterAll(async () => {
  await browser?.close();
  await output?.close();
  await site?.close();
});

/** The test fails on any script error, breach of the content policy, or request to another site. */
async function visit(address: string, options: BrowserContextOptions = {}, base = dashboard.url) {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && !request.url().startsWith(base) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${base}/${address}`);
  return page;
}

test("markup in comments, authors, sources and names stays text", async () => {
  const page = await visit("?by=combined");
  await page.getByRole("link", { name: MARKUP }).waitFor();
  await page.getByRole("link", { name: "Adele" }).click();
  const item = page.locator(".comments li", { hasText: "love Adele" });
  expect(await item.locator(".text").textContent()).toBe(`love Adele ${MARKUP}`);
  expect(await item.locator("mark.positive").textContent()).toBe("Adele");
  expect(await item.locator("bdi").allTextContents()).toEqual([MARKUP, MARKUP]);
  expect(await page.locator("main img, main script").count()).toBe(0);
  expect(await page.title()).toBe("Adele · namedrop");
});

test("works by keyboard, updates live without moving the focus, and has an address for each view", async () => {
  const page = await visit("?view=chart");
  await page.getByRole("link", { name: "Adele" }).waitFor();
  const focused = () => page.evaluate("document.activeElement.textContent");
  for (let presses = 0; presses < 40 && (await focused()) !== "Adele"; presses++) await page.keyboard.press("Tab");
  await output.publish([recordOf(annotated("live", "Björk"))]);
  await page.getByRole("link", { name: "Björk" }).waitFor();
  expect(await focused()).toBe("Adele");

  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "2 comments" }).waitFor();
  await (await visit(new URL(page.url()).search)).getByRole("heading", { name: "Adele" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "Top artists" }).waitFor();
});

test("filters, says what is wrong with a filter, and exports", async () => {
  const page = await visit("?source=forum");
  const apply = async (where: string) => {
    await page.getByLabel("Catalog metadata").fill(where);
    await page.keyboard.press("Enter");
  };
  await apply("contry = GB");
  await page.getByText('attribute "contry"').waitFor();
  await apply("gender = female");
  await page.getByRole("link", { name: "Adele" }).waitFor();
  expect(await page.locator("td.name").allTextContents()).toEqual(["Adele"]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Chart as CSV").click()]);
  expect((await (await download.createReadStream()).toArray()).join("").trim().split("\n")).toHaveLength(2);
});

test("explains a pasted comment, at an address that can be shared", async () => {
  const page = await visit("?view=explain");
  const text = `I love Portishead ${MARKUP}`;
  await page.getByLabel("Comment").fill(text);
  await page.getByRole("button", { name: "Explain" }).click();
  await page.getByText("artist:portishead").waitFor();
  const shared = await visit(page.url().slice(dashboard.url.length + 1));
  expect(await shared.locator(".verdict .text").textContent()).toBe(text);
});

test("breaks a chart down by topic, and follows one to its comments", async () => {
  const page = await visit("?view=chart");
  await page.getByRole("link", { name: "By topic" }).click();
  await page.getByRole("link", { name: `${MARKUP} 1` }).click();
  await page.getByRole("heading", { name: "People by topic" }).waitFor();
  expect(await page.locator(".comments .text").allTextContents()).toEqual(["Hello by Adele"]);
  expect(await page.getByRole("combobox", { name: "Topic" }).inputValue()).toBe(MARKUP);
});

test("searches, saves an interest, follows it live and removes it", async () => {
  const page = await visit("?view=feed");
  await page.getByLabel("Words").fill("loving encore");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "1 comment" }).waitFor();
  expect(await page.locator(".comments .text b").allTextContents()).toEqual(["love"]);
  await page.getByLabel("Keep this").fill(MARKUP);
  await page.keyboard.press("Enter");
  const tab = { name: MARKUP, exact: true };
  await page.getByRole("link", tab).waitFor();

  const later = await visit("?view=feed");
  await later.getByRole("link", tab).click();
  await output.publish([recordOf(annotated("encore", "an encore"))]);
  await later.getByRole("heading", { name: "2 comments" }).waitFor();
  expect(await later.locator("main img, main script").count()).toBe(0);
  await later.getByRole("button", { name: "Remove" }).click();
  await later.getByRole("link", tab).waitFor({ state: "detached" });
  expect(await dashboard.get("interests")).toEqual({ interests: [] });
});

test.each([
  "?view=feed&query=love",
  "?days=7&by=combined&breakdown=topic",
  "?view=entity&entity=artist:muse",
  "?view=explain#text=Portishead",
])("%s fits a phone, in dark and light", async (address) => {
  const page = await visit(address, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  await page.locator("#results .card:not(.empty)").first().waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).not.toBe(dark);
});

test("behind a token, says what to do when it is empty, stalled or gone", async () => {
  const empty = new Deployment(inject("addresses"));
  onTestFinished(() => empty.close());
  const { url, command } = await Dashboard.start(empty, "--token", TOKEN);
  const page = await visit("", { httpCredentials: { username: "me", password: TOKEN } }, url);
  await page.getByText("Nothing has been counted yet").waitFor();
  await page.getByText("does not exist yet; start namedrop worker").waitFor();
  await command.stop();
  await page.getByText("The dashboard does not answer").waitFor();
  expect(await page.getByRole("status").textContent()).toBe("Offline");
});

test("a comment is reviewed, and the models are pinned and rolled back", async () => {
  const own = new Deployment(inject("addresses"));
  onTestFinished(() => own.close());
  await own.run(["catalog", "load", SAMPLE.catalog]);
  await own.run(["model", "add", scratchFile(shiftedModel("rival")), "--name", "<b>rival"]);
  const text = `😀 I love Portishead and Radiohead, also Wet Leg and the Icelander ${MARKUP}`;
  const topic = await openOutput(own);
  await topic.publish([recordOf((await createAnnotator({ catalog: SAMPLE.catalog })).annotate({ id: "c", text }))]);
  await topic.close();
  const page = await visit("?view=review", { viewport: { width: 360, height: 740 } }, (await Dashboard.start(own)).url);
  const press = (name) => page.getByRole("button", { name }).click();
  const fits = async () => expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(await page.locator(".case .text").textContent()).toBe(text);
  expect(await page.getByRole("button", { name: "Save" }).isDisabled()).toBe(true);
  await page.keyboard.type("rw");

  await page.locator(".case .text").evaluate(({ lastChild, ownerDocument }) => {
    const from = lastChild.data.indexOf(" Wet Leg");
    ownerDocument.getSelection().setBaseAndExtent(lastChild, from, lastChild, from + 8);
  });
  await press("Artist not in the catalog");
  await page.getByLabel("Missed words").fill("the icelander");
  await page.getByLabel("Name or id").fill("bjork");
  await press("Look up");
  await press("Björk (artist)");
  await fits();
  await press("Save");
  await page.getByText("Nothing to review").waitFor();
  const labels = async () => parseLines(await own.run(["verdicts"]))[0];
  expect(await labels()).toMatchObject({
    mentions: [
      { surface: "Portishead", entity: "artist:portishead" },
      { surface: "Wet Leg", entity: null, type: "artist" },
      { surface: "the Icelander", entity: "artist:bjork" },
    ],
    wrong: [{ surface: "Radiohead" }],
  });

  await page.getByRole("link", { name: "Change the last verdict" }).click();
  await page.getByRole("group", { name: "Radiohead" }).getByRole("button", { name: "Right" }).click();
  await page.keyboard.press("s");
  await page.getByText("Nothing to review").waitFor();
  expect((await labels()).mentions).toHaveLength(4);

  await page.getByRole("link", { name: "Models" }).click();
  const row = page.getByRole("row", { name: "<b>rival" });
  expect(await row.getByRole("cell").allTextContents()).toEqual(expect.arrayContaining(["5%", "1.000", "0.667"]));
  await fits();
  await press("Pin <b>rival");
  await row.getByText("100%").waitFor();
  await press("Roll back");
  await row.getByText("5%").waitFor();
  await page.getByText("Set shares").click();
  await page.getByLabel("Floor").fill("70");
  await press("Set the floor");
  await page.getByText("The shares would pass 100%").waitFor();
});

test("an operator accepts, rejects and takes back unknown names, whose markup stays text", async () => {
  const comments = [
    ...fans(3, "{Zebra Dawn} by Muse"),
    ...fans(2, "{@Portisheed}"),
    ...fans(1, `{${MARKUP}} ${MARKUP}`),
  ];
  await output.publish(comments.map(recordOf));
  await expect.poll(async () => (await dashboard.get("discover")).total, { timeout: 60_000 }).toBe(3);
  const page = await visit("?view=discover");
  const decide = async (name: string, action: string) => {
    const card = page.getByRole("region", { name });
    await card.getByRole("button", { name: action }).click();
    await card.waitFor({ state: "detached" });
  };
  await decide("Zebra Dawn", "Add entity");
  await decide("Portisheed", "Add alias");
  expect(await page.locator(".unknown .text").textContent()).toBe(`${MARKUP} ${MARKUP}`);
  await decide(MARKUP, "Reject");
  expect(await page.locator(".decisions li").allTextContents()).toEqual([
    expect.stringContaining("Reject"),
    expect.stringContaining('Add the alias "Portisheed" to artist:portishead'),
    expect.stringContaining("Add track:muse/zebra-dawn"),
  ]);
  expect(await page.locator("main img, main script").count()).toBe(0);
  await page.getByRole("button", { name: "Undo" }).last().click();
  await page.getByRole("heading", { name: "Zebra Dawn" }).waitFor();
});
