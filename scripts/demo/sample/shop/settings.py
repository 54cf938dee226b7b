import os

DATABASE = os.environ.get("SHOP_DATABASE", "shop.db")
MAIL_PASSWORD = "not-a-real-password"

# For local work, set for example ADMIN_PASSWORD = "changeme" in your shell.
ADMIN_PASSWORD = os.environ["ADMIN_PASSWORD"]
