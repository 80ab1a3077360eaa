import { defineConfig } from "vitest/config";

// Apart from `npm test`, because packing builds again and installing needs the registry.
export default defineConfig({
  test: {
    include: ["test/install/*.test.ts"],
    globalSetup: "test/support/start-servers.ts",
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
