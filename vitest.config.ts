import { defineConfig } from "vitest/config";

// Generous timeouts: they catch a hang, and never measure speed.
export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/{unit,property}/**/*.test.ts"], testTimeout: 120_000 } },
      {
        test: {
          name: "integration",
          include: ["test/{integration,browser}/**/*.test.ts"],
          globalSetup: "test/support/start-servers.ts",
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
