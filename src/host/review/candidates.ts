import type { Finding } from "../protocol.ts";

export type Verdict = Finding["verdict"];
