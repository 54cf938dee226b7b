/** Fills a DSH home with stored sessions. */
import { randomUUID } from "node:crypto";
import { globSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import type { Stage } from "./stage.ts";

const ZSTD_MAGIC = Buffer.from("28b52ffd", "hex");

/** Has one real conversation, copies its log under new ids, and restarts DSH on the result. */
export async function storeSessions(stage: Stage, count: number): Promise<void> {
  const { dsh } = stage;
  const session = await dsh.newSession();
  await stage.chat(session, "An earlier conversation.");
  await dsh.stop();

  const [path] = globSync(join(dsh.home, "sessions", "**", session, "*.zstd"));
  if (path === undefined) throw new Error(`DSH stored no log for ${session}.`);
  const log = await readFile(path);
  // The id is in the header, which is the first of the log's zstd frames.
  const split = log.indexOf(ZSTD_MAGIC, 1);
  const header = zstdDecompressSync(log.subarray(0, split)).toString();
  for (let copies = 1; copies < count; copies += 1) {
    const id = `session-${randomUUID()}`;
    const copy = path.replace(session, id);
    await mkdir(join(copy, ".."));
    await writeFile(copy, [zstdCompressSync(header.replace(session, id)), log.subarray(split)]);
  }

  await dsh.start();
  const { items } = await dsh.rpc<{ items: unknown[] }>("session.list");
  if (items.length !== count) throw new Error(`DSH lists ${items.length} of ${count} stored sessions.`);
}
