import { expect, test } from "vitest";
import { readSeverity } from "../../src/host/review/severity.ts";
import { boardOf, changeOf, rowsOf, SNAPSHOT } from "../support/findings.ts";

const FILES = {
  "src/cart.js": [
    " export function total(items, user) {",
    "-  if (!user.isActive) throw new Error('inactive');",
    "   let sum = 0;",
    "   for (const item of items) {",
    "-    sum += item.price;",
    "+    sum += item.price * item.count;",
    "   }",
    " ",
    '+  log("total", sum);',
    "   return sum;",
    " }",
    ...rowsOf(20, " "),
    "+  return sum;",
    "-export default total;",
  ],
  "src/gone.js": ["-export const a = 1;", "-export const b = 2;"],
  "a/real.js": ["+one();", "+two();"],
  "real.js": [" other();"],
  "docs/中文 名.md": [" # 标题", "+- 第一项"],
  "src/new name.js": [" moved();"],
  "src/one/index.js": ["+one();"],
  "src/two/index.js": ["+two();"],
  ".env": [" KEY=hunter2"],
};
const OPTIONS = {
  renamed: { "src/new name.js": "src/old.js" },
  skipped: [{ path: ".env" }, { path: "logo.png" }],
};

async function placeOf(item, options = {}) {
  const { findings } = boardOf(changeOf(FILES, { ...OPTIONS, ...options }));
  await findings.add([{ file: "src/cart.js", claim: "Wrong.", ...item }]);
  const [{ file, line, quote, isRemoved, droppedPlace }] = findings.lists().unchecked;
  return { file, line, quote, isRemoved, droppedPlace };
}

const SUM = "sum += item.price * item.count;";

test.each([
  ["as it is", `    ${SUM}`],
  ["with other spacing", "\tsum+=item.price*item.count;  "],
  ["in part", "price * item.count"],
  ["with a sign", `+    ${SUM}`],
  ["with a number and a sign", `4 +    ${SUM}`],
  ["with a sign and a number", `+ 4   ${SUM}`],
  ["with both numbers of a diff", `5 4 + ${SUM}`],
  ["as cat -n gives it", `     4\t    ${SUM}`],
  ["as a viewer gives it", `4: ${SUM}`],
  ["behind a bar", `4 | ${SUM}`],
  ["in backticks", `\`${SUM}\``],
  ["in a fence", `\`\`\`js\n${SUM}\n\`\`\``],
  ["with the line that it replaces", `@@ -1 +1 @@\n-    sum += item.price;\n+    ${SUM}`],
  ["over several lines with CRLF", `${SUM}\r\n  }\r\n  log("total", sum);\r\n`],
  ["over several numbered lines", `4 +    ${SUM}\n5    }\n6  \n7 +  log("total", sum);`],
  ["wrapped in another way", "sum += item.price\n  * item.count;"],
  ["with a gap", `${SUM}\n...\nreturn sum;`],
  ["cut short", "sum += item.price * …"],
  ["with a remark of the model's", `${SUM}\n// overflows here`],
])("a quote %s is found at its true line", async (_, quote) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const place = await placeOf({ line: 2, quote }, { lineEnd });
    expect(place).toMatchObject({
      file: "src/cart.js",
      line: 4,
      isRemoved: undefined,
      droppedPlace: undefined,
    });
    expect(place.quote.split("\n")[0]).toBe(`    ${SUM}`);
  }
});

test("the kind of quotation mark does not count, and a line may begin with a sign of its own", async () => {
  expect(await placeOf({ quote: "log(“total”, sum)" })).toMatchObject({ line: 7 });
  for (const quote of ["- 第一项", "+- 第一项", "2 +- 第一项"])
    expect(await placeOf({ file: "docs/中文 名.md", quote })).toMatchObject({ line: 2, quote: "- 第一项" });
});

test.each([
  [1, 8],
  [8, 8],
  [18, 8],
  [20, 30],
  [400, 30],
  ["L29-31", 30],
])("of two lines with the quote, the nearer to %s is %s", async (line, expected) => {
  expect(await placeOf({ line, quote: "return sum;" })).toMatchObject({ line: expected });
});

test.each([undefined, "a/real.js"])(
  "a quote with the file %s is found in the one changed file that has it",
  async (file) => {
    expect(await placeOf({ file, line: 1, quote: `+ ${SUM}` })).toMatchObject({
      file: "src/cart.js",
      line: 4,
    });
  },
);

test("with no line, the number in the quote decides", async () => {
  expect(await placeOf({ quote: "30 +  return sum;" })).toMatchObject({ line: 30 });
});

test.each([
  ["if (!user.isActive) throw", 2],
  ["-  if (!user.isActive) throw new Error('inactive');\n   let sum = 0;", 2],
  ["-    sum += item.price", 4],
  ["export default total;", 30],
])("the removed code %j is anchored where it was", async (quote, line) => {
  expect(await placeOf({ quote })).toMatchObject({ line, isRemoved: true, droppedPlace: undefined });
});

test("code that is both removed and added is the added code", async () => {
  expect(await placeOf({ line: 3, quote: "sum += item.price" })).toMatchObject({
    line: 4,
    isRemoved: undefined,
  });
});

test("a deleted file is a place with no line, whose claims are told apart by their code", async () => {
  const { findings } = boardOf(changeOf(FILES));
  await findings.add(
    ["a = 1", "b = 2"].map((quote) => ({ file: "src/gone.js", line: 1, quote, claim: "Still used." })),
  );
  const found = findings.lists().unchecked;
  expect(found).toMatchObject([1, 2].map(() => ({ file: "src/gone.js", isRemoved: true })));
  expect(found.filter((one) => "line" in one)).toEqual([]);
});

test.each([
  "./src/cart.js",
  "a/src/cart.js",
  "b/src/cart.js",
  "src\\cart.js",
  ".\\src\\cart.js",
  "src//lib/../cart.js",
  " `src/cart.js` ",
  "SRC/Cart.js",
  "cart.js",
  "app/src/cart.js",
  "b/app/src/cart.js",
  `${SNAPSHOT}/src/cart.js`,
  `file://${SNAPSHOT}/src/cart.js`,
  "C:\\Users\\me\\project\\src\\cart.js",
])("the path %j is src/cart.js", async (file) => {
  expect(await placeOf({ file, line: 4 }, { prefix: "app/" })).toMatchObject({
    file: "src/cart.js",
    line: 4,
  });
});

test.each([":4", ":4:12", ":4-6", "#L4", "#L4-L6", "：4", " (line 4)"])(
  "%s ends a path with its line",
  async (end) => {
    expect(await placeOf({ file: `src/cart.js${end}` })).toMatchObject({ file: "src/cart.js", line: 4 });
  },
);

test.each([
  ["a/real.js", "a/real.js"],
  ["real.js", "real.js"],
  ["a/src/old.js", "src/new name.js"],
  [`file://${SNAPSHOT}/src/new%20name.js`, "src/new name.js"],
])("%s is %s", async (file, expected) => {
  expect(await placeOf({ file, line: 1 })).toMatchObject({ file: expected, line: 1 });
});

test.each([
  "../src/cart.js",
  "/elsewhere/src/cart.js",
  `${SNAPSHOT}2/src/cart.js`,
  "src/none.js",
  "index.js",
  "src",
])("%s is no file of the project, so the place is dropped and marked", async (file) => {
  expect(await placeOf({ file, line: 4, quote: SUM })).toEqual({ droppedPlace: `${file}:4` });
});

test.each([
  [{ line: 40 }, "a/real.js:40"],
  [{ line: 3 }, "a/real.js:3"],
  [{ line: 1, quote: "neverWritten();" }, "a/real.js:1"],
])("the line of %j is dropped and marked, and its file is kept", async (item, droppedPlace) => {
  expect(await placeOf({ file: "a/real.js", ...item })).toEqual({ file: "a/real.js", droppedPlace });
});

test.each([null, "", "N/A"])("the file %j is no place, and no wrong one", async (file) => {
  expect(await placeOf({ file, line: 0, quote: null })).toEqual({});
});

test("a skipped file is a place, but its text is neither quoted nor shown to the checker", async () => {
  const { findings, check, jobs } = boardOf(changeOf(FILES, OPTIONS));
  await findings.add([
    { file: ".env", line: 1, claim: "A key." },
    { file: "logo.png", claim: "Too large." },
  ]);
  await check();
  expect(findings.lists().confirmed).toMatchObject([{ file: ".env", line: 1 }, { file: "logo.png" }]);
  expect(JSON.stringify([findings.stored(), jobs])).not.toContain("hunter2");
});

test("claims merge only if place and wording are the same, and keep the higher severity", async () => {
  const { findings, summary } = boardOf(changeOf({ "a.js": rowsOf(20) }));
  const ids = await findings.add([
    { file: "a.js", line: 10, severity: "low", claim: "No check." },
    { file: "./a.js", line: 2, quote: "step(10)", severity: "high", claim: " no  check" },
    { file: "a.js", line: 13, claim: "No check." },
    { file: "a.js", line: 10, claim: "No check at all." },
    { file: "a.js", line: 40, severity: "low", claim: "No check." },
    { file: "a.js", line: 50, severity: "low", claim: "No check." },
  ]);
  expect(ids).toHaveLength(5);
  expect(summary().unchecked.slice(0, 3)).toEqual([
    "high No check.",
    "medium No check at all.",
    "medium No check.",
  ]);
});

test.each([
  [
    "low",
    [
      "non-blocking",
      "Nonblocking",
      "low (not critical)",
      "不严重",
      "不太严重",
      "not a blocker",
      "isn't critical",
    ],
  ],
  [
    "low",
    [
      "not critical, minor",
      "严重程度：低",
      "Low, could become critical",
      "nit",
      "ＬＯＷ",
      "unimportant",
      "P3",
    ],
  ],
  ["medium", ["", "whatever follows", "highly unlikely", "non-trivial", "not critical but moderate", "中等"]],
  ["high", ["HIGH", "major", "high (non-blocking)", "severity: high", "高"]],
  ["critical", ["Critical", "blocker", "非常严重", "严重", "**critical**", "P0"]],
])("severity %s is read from %j", (severity, texts) => {
  expect(texts.map(readSeverity)).toEqual(texts.map(() => severity));
});
