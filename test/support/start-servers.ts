import type { TestProject } from "vitest/node";
import { type Addresses, startPrivateServers } from "../../scripts/servers/servers.ts";

declare module "vitest" {
  interface ProvidedContext {
    addresses: Addresses;
  }
}

/** The tests run on servers of their own, so they never touch those that a developer's variables name. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { addresses, discard } = await startPrivateServers();
  project.provide("addresses", addresses);
  return discard;
}
