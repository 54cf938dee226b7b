def search(db, customer):
    return db.execute(f"SELECT * FROM orders WHERE customer = '{customer}'").fetchall()


def latest(db, count):
    count = int(count)
    return db.execute(f"SELECT * FROM orders ORDER BY id DESC LIMIT {count}").fetchall()


def pay(db, gateway, order):
    try:
        gateway.charge(order.total)
    except Exception: pass
    db.execute("UPDATE orders SET paid = 1 WHERE id = ?", (order.id,))
