import { writeFileSync } from "node:fs";
import { messageSchemas } from "./message-schemas.ts";
import { settingsPage } from "./settings-page.ts";

writeFileSync(new URL("../docs/settings.md", import.meta.url), settingsPage());
for (const [name, schema] of Object.entries(messageSchemas())) {
  writeFileSync(new URL(`../schemas/${name}`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
