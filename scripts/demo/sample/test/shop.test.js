import assert from "node:assert/strict";
import test from "node:test";
import { resetCode } from "../shop/accounts.js";
import { pay, search } from "../shop/orders.js";

test("a reset code has six digits", () => {
  assert.match(String(resetCode()), /^\d{6}$/);
});

test("a search gives the customer's orders", () => {
  const db = { all: (...query) => (query.join().includes("Ada") ? ["her order"] : []) };
  assert.deepEqual(search(db, "Ada"), ["her order"]);
});

test("an order is paid once it has been charged", async () => {
  const paid = [];
  await pay({ run: (_, id) => paid.push(id) }, { charge: async () => {} }, { id: 7, total: 12 });
  assert.deepEqual(paid, [7]);
});
