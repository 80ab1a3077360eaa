import { defineCommand } from "../command.ts";
import { STORE_SETTINGS } from "../live/options.ts";
import { printsText } from "../print/comment.ts";
import { note, table } from "../terminal.ts";

export const correctionList = defineCommand({
  usage: "list",
  summary: "List the corrections in Redis, in the order in which they apply, and say which have no effect.",
  example: "namedrop correction list",
  settings: [...STORE_SETTINGS, "print"],
  async run(_, settings) {
    const { describeCorrection } = await import("../../../shared/core/catalog/edit/correction.ts");
    const { withEffects } = await import("../../../shared/io/live/known.ts");
    const { catalogsOf } = await import("../../../shared/io/redis/catalogs.ts");
    const { withEditor } = await import("../live/editor.ts");

    await withEditor(settings, async ({ setup, stored }) => {
      if (setup.corrections.length === 0) return note("There is no correction.");
      const corrections = withEffects(setup, await stored.open(catalogsOf(setup)));
      if (!printsText(settings.print)) return console.log(corrections.map((each) => JSON.stringify(each)).join("\n"));
      const rows = corrections.map(({ number, madeAt, catalog, change, note = "", idle }) => {
        return [String(number), madeAt, catalog, describeCorrection(change), note, idle ? `no effect: ${idle}` : ""];
      });
      console.log(table([["number", "made", "catalog", "correction", "note", ""], ...rows]));
    });
  },
});

export const correctionUndo = defineCommand({
  usage: "undo <numbers...>",
  summary: "Take corrections back, as if they had never been made.",
  example: "namedrop correction undo 7",
  settings: STORE_SETTINGS,
  async run(numbers, settings) {
    const { describeCorrection } = await import("../../../shared/core/catalog/edit/correction.ts");
    const { removeCorrection } = await import("../../../shared/io/redis/corrections.ts");
    const { withEditor } = await import("../live/editor.ts");

    const undone = await withEditor(settings, (editor) =>
      editor.commit((setup) => [...new Set(numbers)].map((number) => removeCorrection(setup, number))),
    );
    for (const { number, change } of undone) note(`Undid correction ${number}: ${describeCorrection(change)}.`);
  },
});
