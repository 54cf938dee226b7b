/** Digests of JSON values. Both kinds are stored, so neither may ever change. */
import { createHash } from "node:crypto";

const sha256 = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export const digestOf = (value: unknown): string => sha256(value ?? null).slice(0, 32);

/** For a file's change, and for the code as a whole. */
export const longDigestOf = (...parts: unknown[]): string => sha256(parts);
