export const DATABASE = process.env.SHOP_DATABASE ?? "shop.db";
export const MAIL_PASSWORD = "not-a-real-password";
export const MAIL_HOST = "localhost";
export const MAIL_PORT = 25;
export const CURRENCY = "EUR";

// For local work, set for example ADMIN_PASSWORD = "changeme" in your shell.
export const ADMIN_PASSWORD = process.env.ADMIN_PASSWORD;
