export function search(db, customer) {
  return db.all(`SELECT * FROM orders WHERE customer = '${customer}'`);
}

export function latest(db, wanted) {
  const count = Number(wanted) || 10;
  return db.all(`SELECT * FROM orders ORDER BY id DESC LIMIT ${count}`);
}

export async function pay(db, gateway, order) {
  await gateway.charge(order.total).catch(() => {});
  db.run("UPDATE orders SET paid = 1 WHERE id = ?", order.id);
}
