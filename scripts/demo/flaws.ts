/** The flaws of the sample project, with the test that the demo model writes for each and the edit that mends it. */

export interface Flaw {
  readonly file: string;
  /** The flawed code, and what replaces it. */
  readonly edit: readonly [before: string, after: string];
  readonly summary: string;
  /** A flaw with none is confirmed by reading. */
  readonly test?: { readonly source: string; readonly expect: string };
}

function testOf(
  file: string,
  name: string,
  title: string,
  expect: string,
  body: readonly string[],
): Flaw["test"] {
  const source = `import assert from "node:assert/strict";
import test from "node:test";
import { ${name} } from "../${file}";

test("${title}", async () => {
${body.map((line) => `  ${line}\n`).join("")}});
`;
  return { source: source.replace("EXPECT", JSON.stringify(expect)), expect };
}

export const GUESSABLE_CODE: Flaw = {
  file: "shop/accounts.js",
  edit: ["Math.floor(Math.random() * 900000)", "(crypto.getRandomValues(new Uint32Array(1))[0] % 900000)"],
  summary: "The reset code now comes from the system's secure generator.",
  test: testOf("shop/accounts.js", "resetCode", "a reset code is unguessable", "every code is the same", [
    "Math.random = () => 0.5;",
    "assert.ok(new Set(Array.from({ length: 20 }, resetCode)).size > 1, EXPECT);",
  ]),
};

const FLAWS: readonly Flaw[] = [
  GUESSABLE_CODE,
  {
    file: "shop/orders.js",
    edit: [
      "`SELECT * FROM orders WHERE customer = '${customer}'`",
      '"SELECT * FROM orders WHERE customer = ?", customer',
    ],
    summary: "The customer's name is now a parameter of the query.",
    test: testOf("shop/orders.js", "search", "a name stays out of the query", "the name became SQL", [
      `const query = search({ all: (sql) => sql }, "' OR 1=1 --");`,
      'assert.ok(!query.includes("OR 1=1"), EXPECT);',
    ]),
  },
  {
    file: "shop/orders.js",
    edit: ["(order.total).catch(() => {})", "(order.total)"],
    summary: "A charge that fails now leaves the order unpaid.",
    test: testOf("shop/orders.js", "pay", "a declined card pays nothing", "the order was marked as paid", [
      "let isPaid = false;",
      'const gateway = { charge: () => Promise.reject(new Error("declined")) };',
      "await Promise.allSettled([pay({ run: () => (isPaid = true) }, gateway, { id: 7, total: 12 })]);",
      "assert.ok(!isPaid, EXPECT);",
    ]),
  },
  {
    file: "shop/settings.js",
    edit: ['"not-a-real-password"', "process.env.MAIL_PASSWORD"],
    summary: "The password now comes from the environment.",
  },
];

/** The flaw in this line of code, if it is one of the sample's own. */
export const flawIn = (code: string): Flaw | undefined => FLAWS.find(({ edit }) => code.includes(edit[0]));
