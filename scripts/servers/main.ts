import { join } from "node:path";
import { Servers } from "./servers.ts";

const servers = new Servers(join(import.meta.dirname, "../../.servers"), { fast: true });

try {
  if (process.argv[2] === "up") {
    for (const [name, value] of Object.entries(await servers.up())) console.log(`${name}=${value}`);
  } else if (process.argv[2] === "down") {
    await servers.down();
  } else {
    throw new Error("Usage: npm run -s servers -- up|down");
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
