import type { EntityOptions } from "../../../shared/io/live/correcting.ts";
import { defineCommand } from "../command.ts";
import { CORRECTION_OPTIONS, type CorrectionOptions, STORE_SETTINGS } from "../live/options.ts";

export const entityAdd = defineCommand({
  usage: "add <name>",
  summary: "Add an entity to a catalog in Redis. It stays through later loads.",
  example: `namedrop entity add "Chaise Longue" --type track --parent "Wet Leg" --attrs '{"released":"2021-06-15"}'`,
  settings: STORE_SETTINGS,
  options: {
    "--type <type>": "one of the domain's or the catalog's types",
    "--parent <entities...>": "ids or names, the owner first",
    "--alias <names...>": "its other names",
    "--popularity <p>": "from 0 to 1",
    "--attrs <json>": "its attributes, as an object",
    "--id <id>": "its id (default: made of its type, owner and name)",
    "--replace": "put it in place of the entity with that id",
    ...CORRECTION_OPTIONS,
  },
  async run([name], settings, options: EntityOptions & CorrectionOptions) {
    const { entityOf } = await import("../../../shared/io/live/correcting.ts");
    const { correct } = await import("../live/editor.ts");

    await correct(settings, options, (catalog) => ({ action: "add-entity", entity: entityOf(catalog, name, options) }));
  },
});

export const entityRemove = defineCommand({
  usage: "remove <entity>",
  summary: "Remove an entity, by id or name, and all that it owns.",
  example: "namedrop entity remove track:lily-allen/smile",
  settings: STORE_SETTINGS,
  options: CORRECTION_OPTIONS,
  async run([entity], settings, options: CorrectionOptions) {
    const { idOf } = await import("../../../shared/io/live/correcting.ts");
    const { correct } = await import("../live/editor.ts");

    await correct(settings, options, ({ compiled }) => ({ action: "remove-entity", id: idOf(compiled, entity) }));
  },
});

export const entityReject = defineCommand({
  usage: "reject <names...>",
  summary: "Stop names from being reported as unknown, by workers and by namedrop discover.",
  example: 'namedrop entity reject "Best Song Ever"',
  settings: STORE_SETTINGS,
  options: CORRECTION_OPTIONS,
  async run(names, settings, options: CorrectionOptions) {
    const { correct } = await import("../live/editor.ts");

    await correct(settings, options, () => ({ action: "reject", names }));
  },
});
