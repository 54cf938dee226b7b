/** `npm start`: DSH's web app with this plugin, in a home of its own. */
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { AUDIT_TASK } from "./demo/audit.ts";
import { copySample } from "./demo/sample.ts";
import { demoScript } from "./demo/script.ts";
import { MEND_TASK } from "./demo/ultra.ts";
import { fromCaller, runCli } from "./support/cli.ts";
import { Dsh } from "./support/dsh.ts";
import { dshBin, findDsh, isTemporary, versionOf } from "./support/hosts.ts";
import { ROOT } from "./support/install.ts";
import { startModel } from "./support/model.ts";

/** Ctrl-C reaches DSH too, and a second signal would cut its shutdown short. */
const OWN_SHUTDOWN_MS = 2000;

function instructions({ link, home, workspace }: Dsh): string {
  return `
Open ${link} and type these, one after another:

  /ultracode-run review
      Agents read the branch. Checkers write a failing test for each bug, and the plugin runs it again.
      Press Stop halfway and then Resume, or type /ultracode-run resume: finished work is reused.

  /ultracode-run fix
      Each bug is mended in a private copy. You get one patch, with those tests, that passes the project's own.

  /ultracode-run apply
      The patch goes into the project's files.

  /ultracode-run review
      Only what has changed is read. The tests now pass, so their findings are listed as fixed.
      To accept a finding that is left, type /ultracode-run dismiss and its id.

Or try one of these first, each in a session of its own:

  /ultracode high ${AUDIT_TASK}
      With a level set, the model starts the review itself.

  /ultra ${AUDIT_TASK}
      The model starts agents as it goes, waits for them, and combines their results.

  /ultra ${MEND_TASK}
      An agent makes the change in a private copy of the project, and the model applies its patch.

Sample project: ${workspace}
DSH home:       ${home}
Press Ctrl-C to stop.`;
}

await runCli(async () => {
  const { values } = parseArgs({
    options: { dsh: { type: "string" }, dir: { type: "string" }, pace: { type: "string", default: "1500" } },
  });
  if (!/^\d{1,6}$/.test(values.pace)) {
    throw new Error(`--pace takes the milliseconds that a demo reply lasts, not "${values.pace}".`);
  }

  const demo = process.env.DEEPSEEK_API_KEY ? undefined : await startModel(demoScript(Number(values.pace)));
  console.log(
    demo
      ? "DEEPSEEK_API_KEY is not set: using a scripted demo model. Its plan is fixed and its tool calls are real. Nothing is billed, whatever cost the page shows."
      : "DEEPSEEK_API_KEY is set: using the real model, at your expense.",
  );
  console.log("Setting up DSH and the plugin. The first time takes up to a minute.");
  const bin = values.dsh === undefined ? await dshBin() : await findDsh(values.dsh);
  // A home for each version, because one DSH may not be able to continue the sessions of another.
  const kept = join(ROOT, ".cache", "start", await versionOf(bin));
  // No proof or fix can run in the temporary folder, so a clone there gets a throw-away folder elsewhere.
  const dir = values.dir === undefined ? (isTemporary(kept) ? undefined : kept) : fromCaller(values.dir);
  await using dsh = await Dsh.create({ model: demo ?? "real", dir, bin, outsideTemp: true });
  await copySample(dsh.workspace);
  await dsh.start();
  await dsh.openWorkspace();

  // npm and pnpm pass a signal on, so it can arrive several times.
  const signalled = new Promise<string>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  console.log(instructions(dsh));

  const signal = await Promise.race([signalled, dsh.exited()]);
  if (signal === undefined) throw new Error(`DSH exited:\n${dsh.log}`);
  if (signal === "SIGINT") await Promise.race([dsh.exited(), delay(OWN_SHUTDOWN_MS)]);
  await dsh.stop();
});
