import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, zstdDecompressSync } from "node:zlib";
import type { Dsh } from "../../../scripts/support/dsh.ts";
import { until } from "../../../scripts/support/until.ts";

const FRAME_START = /(?=\x28\xb5\x2f\xfd)/;
/** The last frame may be half written. */
const UNFINISHED = { finishFlush: constants.ZSTD_e_flush };

/** A log is a series of zstd frames, of which Node reads only the first. */
function readLog(path: string) {
  const frames = readFileSync(path, "latin1").split(FRAME_START);
  return frames
    .map((frame) => zstdDecompressSync(Buffer.from(frame, "latin1"), UNFINISHED).toString())
    .join("");
}

/** What is on disk of a session's log, a child's too, as text. */
export function storedLog(dsh: Dsh, session: string) {
  return globSync(join(dsh.home, "sessions", "**", session, "*.zstd"))
    .map(readLog)
    .join("");
}

/** Waits until all that the session has logged so far would survive a crash. DSH writes in batches. */
export async function flushed(dsh: Dsh, session: string) {
  const { seq } = (await dsh.events(session)).at(-1)!;
  await until(`event ${seq} to be on disk`, () => storedLog(dsh, session).includes(`"seq":${seq},`));
}
