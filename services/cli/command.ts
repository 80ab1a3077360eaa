import { Command, Option } from "commander";
import {
  flagOf,
  readSettings,
  SETTINGS,
  type Setting,
  type SettingName,
  type Settings,
  variableOf,
  withCompanions,
} from "../../shared/contracts/settings.ts";
import { readSettingsFile } from "../../shared/io/settings-file.ts";

export interface CommandSpec<Name extends SettingName, Own> {
  /** The name and arguments, as in `load <file>`. */
  usage: string;
  summary: string;
  example: string;
  settings: readonly Name[];
  /** Options of this command alone, which have no variable: flags to help. */
  options?: Record<string, string>;
  /** Imports what it needs itself, so that no command pays for another's libraries. */
  run(args: string[], settings: Pick<Settings, Name>, options: Own): Promise<void>;
}

export function defineCommand<const Name extends SettingName, Own = Record<string, never>>(
  spec: CommandSpec<Name, Own>,
): Command {
  const [name, ...args] = spec.usage.split(" ");
  const command = new Command(name).description(spec.summary).addHelpText("after", `\nExample:\n  ${spec.example}`);
  for (const argument of args) command.argument(argument);
  for (const [flags, help] of Object.entries(spec.options ?? {})) command.option(flags, help);
  for (const setting of spec.settings.flatMap(withCompanions)) command.addOption(optionOf(setting));
  return command.addOption(optionOf("settings")).action(async () => {
    const options = command.opts();
    const { settings: path } = readSettings(["settings"], options, process.env);
    const file = path === undefined ? undefined : await readSettingsFile(path);
    return spec.run(command.args, readSettings(spec.settings, options, process.env, file), options as Own);
  });
}

function optionOf(name: SettingName): Option {
  const { help, value, default: fallback, separator }: Setting = SETTINGS[name];
  const notes = [fallback && `default: ${fallback}`, separator && "may repeat", variableOf(name)].filter(Boolean);
  const option = new Option(value ? `${flagOf(name)} <${value}>` : flagOf(name), `${help} (${notes.join("; ")})`);
  return separator ? option.argParser((item, items: string[] = []) => [...items, item]) : option;
}

/** Is given at the first SIGINT or SIGTERM. A second one ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}
