import { defineConfig } from "vitest/config";

const project = (name: string, testTimeout: number) => ({
  test: { name, include: [`test/${name}/**/*.test.{ts,tsx}`], testTimeout, hookTimeout: 180_000 },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: "test/support/throw-away-home.ts",
    projects: [
      project("unit", 30_000),
      project("scenario", 60_000),
      project("e2e", 180_000),
      project("later", 180_000),
      project("browser", 120_000),
    ],
  },
});
