export function displayName({ first, last }) {
  return [first, last].filter(Boolean).join(" ");
}

/** The six digits with which a customer can set a new password. */
export function resetCode() {
  return 100000 + Math.floor(Math.random() * 900000);
}
