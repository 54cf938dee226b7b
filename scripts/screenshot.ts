/** `npm run screenshot`: the READMEs' picture of a live run, on the real DSH with a scripted model. */
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import { type Language, TOOLS } from "../src/host/protocol.ts";
import { launchBrowser, load, newPage } from "./browser.ts";
import { copySample } from "./demo/sample.ts";
import { HANG, WAIT } from "./support/cast.ts";
import { runCli } from "./support/cli.ts";
import { Dsh } from "./support/dsh.ts";
import { ROOT } from "./support/install.ts";
import { type Reply, type Script, startModel } from "./support/model.ts";
import { textsOf } from "./support/transcript.ts";
import type { Call } from "./support/wire.ts";

const WORDS = {
  en: {
    file: "run.png",
    goal: "Audit this project for security flaws",
    plan: "These parts can be read independently, so each gets an agent. I will check their findings myself.",
    briefs: {
      secrets: "Search the settings for secrets written into the source.",
      invoices: "Trace every value that reaches the shell from an invoice.",
      accounts: "Review sign-in, password storage and the reset flow.",
      orders: "Look for SQL that is built from a customer's input.",
      hashing: "Check how passwords are hashed.",
      reset_codes: "Check whether a reset code can be guessed.",
      sessions: "Check when a session ends.",
    },
  },
  zh: {
    file: "run.zh.png",
    goal: "审计这个项目的安全漏洞",
    plan: "这几部分可以独立阅读，各交给一个 Agent。它们的发现由我来核对。",
    briefs: {
      secrets: "在配置里查找写死在源码中的密钥。",
      invoices: "追踪从发票传到 shell 的每一个值。",
      accounts: "检查登录、密码存储和重置流程。",
      orders: "查找用客户输入拼接的 SQL。",
      hashing: "检查密码的哈希方式。",
      reset_codes: "检查重置验证码能否被猜到。",
      sessions: "检查会话何时失效。",
    },
  },
} as const;

type Name = keyof (typeof WORDS)[Language]["briefs"];

/** The run comes to rest with members done, waiting, working and queued. */
function scriptIn(language: Language): Script {
  const { plan, briefs } = WORDS[language];
  const delegate = (...names: Name[]): Call[] => [
    ...names.map((name): Call => [TOOLS.spawn, { task_name: name, message: briefs[name] }]),
    WAIT,
  ];
  const read = (file: string): Reply => ({ calls: [["read", { file_path: `shop/${file}.py` }]] });
  const parts: Readonly<Record<string, readonly Reply[]>> = {
    root: [{ text: plan, calls: delegate("secrets", "invoices", "accounts", "orders") }],
    secrets: [read("settings"), { text: "shop/settings.py" }],
    invoices: [read("invoices"), read("orders"), { text: "shop/invoices.py" }],
    accounts: [read("accounts"), { calls: delegate("hashing", "reset_codes", "sessions") }],
    orders: [read("orders"), read("settings")],
    hashing: [read("accounts")],
    reset_codes: [read("accounts")],
  };
  return (request) => {
    const inbox = textsOf(request, "user").join("\n");
    const [name = "root"] = Object.entries(briefs).find(([, brief]) => inbox.includes(brief)) ?? [];
    return { ...(parts[name]?.[request.step] ?? HANG), delayMs: 1500 };
  };
}

async function shoot(browser: Browser, language: Language): Promise<void> {
  const { file, goal } = WORDS[language];
  await using model = await startModel(scriptIn(language));
  await using dsh = await Dsh.create({ model, config: { language, maxRunTokens: 200_000 } });
  await copySample(dsh.workspace);
  await dsh.start();

  const sessionId = await dsh.newSession();
  const page = await newPage(browser, dsh, sessionId, { language, width: 1120, height: 1020, scale: 1.5 });
  await load(page, dsh);
  await dsh.rpc("session.rename", { sessionId, title: goal });
  await dsh.command(sessionId, `/ultra ${goal}`);
  for (const name of ["orders", "hashing", "reset_codes"]) {
    const row = page.locator('.uc-member[data-state="running"]', { hasText: name });
    await row.locator(".uc-member-tokens", { hasText: /[1-9]/ }).waitFor();
  }

  const path = join(ROOT, "docs", "images", file);
  await page.mouse.move(0, 0);
  await page.screenshot({ path });
  await page.context().close();
  console.log(`Wrote ${relative(ROOT, path)}`);
}

await runCli(async () => {
  await using browser = await launchBrowser();
  await shoot(browser, "en");
  await shoot(browser, "zh");
});
