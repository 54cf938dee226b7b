import { readFileSync } from "node:fs";
import { join } from "node:path";

/** What a program or a person finds in the folder of the run that the page shows. */
export function folderOf({ run: { folder } }) {
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const json = () => JSON.parse(read("report.json"));
  const agent = (name) => json().agents.find((row) => [name, `/root/${name}`].includes(row.name));
  return { path: folder, read, json, agent, resultOf: (name) => agent(name).file && read(agent(name).file) };
}

/** The paths that a text gives for the results that it shortens. */
export const pathsIn = (text) =>
  [...text.matchAll(/Read the whole of it in (.*?) \]/g)].map(([, path]) => path);
