import type { Command } from "commander";
import { defineCommand } from "../command.ts";
import { CORRECTION_OPTIONS, type CorrectionOptions, STORE_SETTINGS } from "../live/options.ts";

function aliasCommand(action: "add-alias" | "remove-alias" | "block", summary: string, example: string): Command {
  const [verb] = action.split("-");
  return defineCommand({
    usage: `${verb} <entity> <name>`,
    summary,
    example: `namedrop alias ${verb} ${example}`,
    settings: STORE_SETTINGS,
    options: CORRECTION_OPTIONS,
    async run([entity, name], settings, options: CorrectionOptions) {
      const { idOf } = await import("../../../shared/io/live/correcting.ts");
      const { correct } = await import("../live/editor.ts");

      await correct(settings, options, ({ compiled }) => ({ action, id: idOf(compiled, entity), name }));
    },
  });
}

export const aliasAdd = aliasCommand("add-alias", "Give an entity another name.", 'Radiohead "On a Friday"');

export const aliasRemove = aliasCommand(
  "remove-alias",
  "Remove a listed alias, and the short forms made of it.",
  'Radiohead "On a Friday"',
);

export const aliasBlock = aliasCommand(
  "block",
  "Stop a name, short form or misspelling from meaning an entity.",
  '"Lily Allen" allen',
);
