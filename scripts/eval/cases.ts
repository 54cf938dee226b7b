/**
 * The changes that are reviewed. Each is the difference between two releases of an npm package, whose code is
 * fetched when the evaluation runs. The places and the tests are model-labelled, and are our own writing.
 */

/** Lines of the reviewed release. */
interface Place {
  readonly file: string;
  readonly from: number;
  readonly to: number;
}

export interface Bug {
  readonly summary: string;
  /** A later release that no longer has it. */
  readonly mended: string;
  /** The first begins at a line that the change adds. */
  readonly places: readonly [Place, ...Place[]];
  /** Runs in the package's folder, with `assert` and the package as `lib`. It also holds behaviour that was right. */
  readonly test: string;
}

export interface Case {
  readonly name: string;
  readonly before: string;
  readonly after: string;
  /** A change with no known bug has none. */
  readonly bug?: Bug;
}

export const idOf = ({ name, after }: Case): string => `${name}@${after}`;

export const hiddenTest = ({ test }: Bug): string =>
  `const assert = require("node:assert/strict");\nconst lib = require("./");\n${test}\n`;

const at = (file: string, from: number, to = from): Place => ({ file, from, to });

export const CASES: readonly Case[] = [
  {
    name: "cookie",
    before: "0.6.0",
    after: "0.7.0",
    bug: {
      summary: "A domain with a leading dot is refused.",
      mended: "0.7.1",
      places: [at("index.js", 69), at("index.js", 214)],
      test: String.raw`
        assert.match(lib.serialize("id", "7", { domain: ".shop.test" }), /^id=7; Domain=\.?shop\.test$/);
        assert.throws(() => lib.serialize("id", "7", { domain: "shop\n.test" }));`,
    },
  },
  {
    name: "cross-spawn",
    before: "7.0.3",
    after: "7.0.4",
    bug: {
      summary: "Escaping for cmd.exe puts the text $1$1 into every argument.",
      mended: "7.0.5",
      places: [at("lib/util/escape.js", 23, 28)],
      test: String.raw`
        const { argument } = require("./lib/util/escape");
        assert.equal(argument("plain"), '^"plain^"');
        assert.equal(argument("folder\\"), '^"folder\\\\^"');
        assert.equal(argument('x\\"y'), '^"x\\\\\\^"y^"');`,
    },
  },
  {
    name: "debug",
    before: "4.3.7",
    after: "4.4.0",
    bug: {
      summary: "Only the first space separates namespaces.",
      mended: "4.4.1",
      places: [at("src/common.js", 169, 173)],
      test: `
        lib.enable("db web mail");
        assert.deepEqual(["db", "web", "mail", "cron"].map(lib.enabled), [true, true, true, false]);`,
    },
  },
  {
    name: "dotenv",
    before: "16.4.2",
    after: "16.4.3",
    bug: {
      summary: "If the given file is missing, .env is loaded in its place.",
      mended: "16.4.5",
      places: [at("lib/main.js", 218, 238)],
      test: `
        require("node:fs").writeFileSync(".env", "STAGE=live");
        assert.deepEqual(lib.config({ processEnv: {} }).parsed, { STAGE: "live" });
        const processEnv = {};
        assert.ok(lib.config({ path: "missing.env", processEnv }).error);
        assert.deepEqual(processEnv, {});`,
    },
  },
  {
    name: "fast-safe-stringify",
    before: "2.0.8",
    after: "2.1.0",
    bug: {
      summary: "New default limits cut objects with more than 20 entries or 10 levels.",
      mended: "2.1.1",
      places: [at("index.js", 12, 23), at("index.js", 74, 88)],
      test: `
        const rows = Array.from({ length: 50 }, (_, id) => ({ id }));
        assert.equal(lib(rows), JSON.stringify(rows));
        const loop = {};
        loop.self = loop;
        assert.equal(lib(loop), '{"self":"[Circular]"}');`,
    },
  },
  {
    name: "fastq",
    before: "1.16.0",
    after: "1.17.0",
    bug: {
      summary: "Resuming an empty queue no longer calls drain.",
      mended: "1.17.1",
      places: [at("queue.js", 96, 99)],
      test: `
        const queue = lib((task, done) => done(), 1);
        let drains = 0;
        queue.drain = () => (drains += 1);
        queue.pause();
        queue.resume();
        assert.deepEqual([drains, queue.idle()], [1, true]);`,
    },
  },
  {
    name: "fresh",
    before: "0.5.0",
    after: "0.5.1",
    bug: {
      summary: "A list of ETags matches only if all of them do.",
      mended: "0.5.2",
      places: [at("index.js", 66, 72)],
      test: `
        const isFresh = (etag) => lib({ "if-none-match": '"v1", "v2"' }, { etag });
        assert.deepEqual(['"v1"', '"v2"', '"v3"'].map(isFresh), [true, true, false]);`,
    },
  },
  {
    name: "ini",
    before: "1.3.6",
    after: "1.3.7",
    bug: {
      summary: "Parsed objects have no prototype, so a call of hasOwnProperty on one throws.",
      mended: "1.3.8",
      places: [at("ini.js", 68), at("ini.js", 86, 89), at("ini.js", 139)],
      test: String.raw`
        const parsed = lib.parse("[db]\nport=5\n[__proto__]\nleak=1\n");
        assert.ok(parsed.hasOwnProperty("db") && parsed.db.hasOwnProperty("port"));
        assert.equal({}.leak, undefined);`,
    },
  },
  {
    name: "qs",
    before: "6.11.2",
    after: "6.12.0",
    bug: {
      summary: "The new decoding of dots in keys is on by default, so keys are decoded twice.",
      mended: "6.12.1",
      places: [at("lib/parse.js", 17), at("lib/parse.js", 132), at("lib/parse.js", 249)],
      test: `
        assert.deepEqual(lib.parse("file[v1%252E2]=x"), { file: { "v1%2E2": "x" } });
        assert.deepEqual(lib.parse("v1%2E2=x"), { "v1.2": "x" });`,
    },
  },
  {
    name: "semver",
    before: "7.6.3",
    after: "7.7.0",
    bug: {
      summary: "A valid prerelease identifier that begins with a digit is refused.",
      mended: "7.7.1",
      places: [at("classes/semver.js", 184, 189)],
      test: `
        assert.equal(lib.inc("2.3.4", "prerelease", "nightly.7f3a"), "2.3.5-nightly.7f3a.0");
        assert.equal(lib.inc("2.3.4", "prerelease", "rc"), "2.3.5-rc.0");`,
    },
  },
  {
    name: "type-is",
    before: "1.6.16",
    after: "1.6.17",
    bug: {
      summary: "is() no longer takes a request in place of a string.",
      mended: "1.6.18",
      places: [at("index.js", 257, 259)],
      test: `
        assert.equal(lib.is({ headers: { "content-type": "text/csv" } }, ["text/*"]), "text/csv");
        assert.equal(lib.is(undefined, ["text/*"]), false);`,
    },
  },
  {
    name: "word-wrap",
    before: "1.2.3",
    after: "1.2.4",
    bug: {
      summary: "The default indent of two spaces is lost.",
      mended: "1.2.5",
      places: [at("index.js", 32)],
      test: `
        assert.equal(lib("short"), "  short");
        assert.equal(lib("short", { indent: "" }), "short");`,
    },
  },
  { name: "bytes", before: "3.1.1", after: "3.1.2" },
  { name: "content-type", before: "1.0.4", after: "1.0.5" },
  { name: "range-parser", before: "1.2.0", after: "1.2.1" },
  { name: "vary", before: "1.1.1", after: "1.1.2" },
];
