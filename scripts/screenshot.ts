/** `npm run screenshot`: the READMEs' pictures of a review and its fix, on the current DSH with the demo's scripted model. */
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import type { Language } from "../src/host/protocol.ts";
import { launchBrowser, load, newPage } from "./browser.ts";
import { copySample } from "./demo/sample.ts";
import { demoScript } from "./demo/script.ts";
import { type Sight, walk } from "./demo/walk.ts";
import { runCli } from "./support/cli.ts";
import { Dsh } from "./support/dsh.ts";
import { CURRENT_DSH, findDsh } from "./support/hosts.ts";
import { ROOT } from "./support/install.ts";
import { startModel } from "./support/model.ts";
import type { Script } from "./support/script.ts";

const TITLE = "Review the shop";
const PICTURES: Partial<Record<Sight, string>> = { proof: "run", diff: "fix" };

/** The demo model speaks English. These are the phrases of its that the pictures show. */
const CHINESE = {
  [TITLE]: "审查商店的代码",
  "SQL is built from a string": "SQL 由字符串拼接而成",
  "A shell command is built from a string": "shell 命令由字符串拼接而成",
  "A secret is written into the source": "密钥写死在源码中",
  "A fast, broken hash is used": "使用了已被攻破的快速哈希",
  "A code comes from a guessable generator": "验证码来自可被猜测的生成器",
  "An error is swallowed": "错误被吞掉了",
  "A new test fails because of this line": "新写的测试因这一行而失败",
  ". 新": "。新",
  "The line is a comment": "这一行是注释",
  "The value is made a number first": "该值已先转换为数字",
  "The line is `": "这一行是 `",
  ". 这": "。这",
  ". 该": "。该",
  "The reset code now comes from the system's secure generator.": "重置码现在来自系统的安全随机数生成器。",
  "The customer's name is now a parameter of the query.": "客户名现在作为查询的参数传入。",
  "A charge that fails now leaves the order unpaid.": "扣款失败时，订单现在保持未支付。",
  ". 重": "。重",
  ". 客": "。客",
  ". 扣": "。扣",
  "**Fixed (": "**已修复 (",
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
  await dsh.rpc("session.rename", { sessionId, title: translate(TITLE, language) });
  for await (const sight of walk(page, language)) {
    if (!PICTURES[sight]) continue;
    const path = join(ROOT, "docs", "images", `${PICTURES[sight]}${language === "en" ? "" : ".zh"}.png`);
    await page.mouse.move(0, 0);
    await page.screenshot({ path, animations: "disabled" });
    console.log(`Wrote ${relative(ROOT, path)}`);
    if (sight === "diff") break;
  }
  await page.context().close();
}

await runCli(async () => {
  const bin = process.env.DSH_BIN || (await findDsh(CURRENT_DSH));
  await using browser = await launchBrowser();
  await shoot(browser, bin, "en");
  await shoot(browser, bin, "zh");
});
