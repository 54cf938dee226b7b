import os

DATABASE = os.environ.get("SHOP_DATABASE", "shop.db")
MAIL_PASSWORD = "not-a-real-password"
MAIL_HOST = "localhost"
MAIL_PORT = 25
CURRENCY = "EUR"
PAGE_SIZE = 20

# For local work, set for example ADMIN_PASSWORD = "changeme" in your shell.
ADMIN_PASSWORD = os.environ["ADMIN_PASSWORD"]
