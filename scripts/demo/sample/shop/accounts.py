import hashlib
import random


def digest(password):
    return hashlib.md5(password.encode()).hexdigest()


def log_in(db, name, password):
    row = db.execute("SELECT id, digest FROM users WHERE name = ?", (name,)).fetchone()
    return row[0] if row and row[1] == digest(password) else None


def reset_code():
    return random.randint(100000, 999999)
