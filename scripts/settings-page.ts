import { ERROR_CODES, type ErrorCode } from "../shared/contracts/errors.ts";
import { flagOf, SETTINGS, type Setting, type SettingName, variableOf } from "../shared/contracts/settings.ts";
import { REMEDIES } from "./remedies.ts";

function settingRow(name: SettingName): string {
  const { help, value, default: fallback, separator }: Setting = SETTINGS[name];
  const flag = value ? `${flagOf(name)} <${value.replace("|", "\\|")}>` : flagOf(name);
  const repeats = separator
    ? `. May repeat; in the variable, ${separator === "\n" ? "one a line" : "with commas between"}`
    : "";
  return `| \`${flag}\` | \`${variableOf(name)}\` | ${fallback ? `\`${fallback}\`` : ""} | ${help}${repeats} |`;
}

function errorRow(code: ErrorCode): string {
  if (!REMEDIES[code]) throw new Error(`say what to do about ${code} in scripts/remedies.ts`);
  return `| \`${code}\` | ${ERROR_CODES[code]} | ${REMEDIES[code]} |`;
}

export function settingsPage(): string {
  const settings = (Object.keys(SETTINGS) as SettingName[]).map(settingRow);
  const errors = (Object.keys(ERROR_CODES) as ErrorCode[]).map(errorRow);
  return `<!-- Written by \`npm run docs\` from shared/contracts. -->
# Settings

A flag overrides its variable. A switch's variable is \`true\` or \`false\`. Each command's \`--help\` lists the settings that it reads.

| flag | variable | default | meaning |
| --- | --- | --- | --- |
${settings.join("\n")}

## Error codes

Errors on standard error and dead letters carry one of these.

| code | meaning | what to do |
| --- | --- | --- |
${errors.join("\n")}
`;
}
