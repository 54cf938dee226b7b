/** `npm run screenshot`: the READMEs' picture of a review, on the current DSH with the demo's scripted model. */
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import type { Language } from "../src/host/protocol.ts";
import { launchBrowser, load, newPage } from "./browser.ts";
import { AUDIT_TASK } from "./demo/audit.ts";
import { copySample } from "./demo/sample.ts";
import { demoScript } from "./demo/script.ts";
import { runCli } from "./support/cli.ts";
import { Dsh } from "./support/dsh.ts";
import { CURRENT_DSH, findDsh } from "./support/hosts.ts";
import { ROOT } from "./support/install.ts";
import { startModel } from "./support/model.ts";
import type { Script } from "./support/script.ts";

const FILES = { en: "run.png", zh: "run.zh.png" };

/** The demo model speaks English. These are the phrases of its that the picture shows. */
const CHINESE = {
  [AUDIT_TASK]: "审计这个项目的安全漏洞",
  "SQL is built from a string": "SQL 由字符串拼接而成",
  "A shell command is built from a string": "shell 命令由字符串拼接而成",
  "A secret is written into the source": "密钥写死在源码中",
  "A fast, broken hash is used": "使用了已被攻破的快速哈希",
  "A code comes from a guessable generator": "验证码来自可被猜测的生成器",
  "An error is swallowed": "错误被吞掉了",
  "The line is a comment": "这一行是注释",
  "The value is made a number first": "该值已先转换为数字",
  "The line is `": "这一行是 `",
  "`: ": "`：",
  ". 这": "。这",
  ". 该": "。该",
  "**Confirmed (": "**已确认 (",
  "**Refuted (": "**已排除 (",
};

function translate(text: string, language: Language): string {
  if (language === "en") return text;
  return Object.entries(CHINESE).reduce(
    (done, [english, chinese]) => done.replaceAll(english, chinese),
    text,
  );
}

async function shoot(browser: Browser, bin: string, language: Language): Promise<void> {
  const demo = demoScript();
  const script: Script = async (request) =>
    JSON.parse(translate(JSON.stringify(await demo(request)), language));
  await using model = await startModel(script);
  await using dsh = await Dsh.create({ model, bin, outsideTemp: true, config: { language } });
  await copySample(dsh.workspace);
  await dsh.start();

  const sessionId = await dsh.newSession();
  const page = await newPage(browser, dsh, sessionId, { language, width: 1280, height: 1140, scale: 1.5 });
  await load(page, dsh);
  const task = translate(AUDIT_TASK, language);
  await dsh.rpc("session.rename", { sessionId, title: task });
  await dsh.command(sessionId, `/ultracode high ${task}`);
  await page.locator(".uc-finding-line").first().click({ timeout: 180_000 });

  const path = join(ROOT, "docs", "images", FILES[language]);
  await page.mouse.move(0, 0);
  await page.screenshot({ path, animations: "disabled" });
  await page.context().close();
  console.log(`Wrote ${relative(ROOT, path)}`);
}

await runCli(async () => {
  const bin = process.env.DSH_BIN || (await findDsh(CURRENT_DSH));
  await using browser = await launchBrowser();
  await shoot(browser, bin, "en");
  await shoot(browser, bin, "zh");
});
