/** DSH's page in Chromium, for the browser tests and the screenshots. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import type { Language } from "../src/host/protocol.ts";
import type { WebApi } from "./support/api.ts";

const PROGRAMS = ["chromium", "chromium-browser"];

function findChromium(): string {
  const { CHROMIUM_BIN, PATH = "" } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) => PROGRAMS.map((name) => join(folder, name)));
  const found = (CHROMIUM_BIN ? [CHROMIUM_BIN] : onPath).find((path) => existsSync(path));
  if (found !== undefined) return found;
  throw new Error(
    CHROMIUM_BIN
      ? `CHROMIUM_BIN is ${CHROMIUM_BIN}, which does not exist.`
      : "Chromium is not on PATH. Install it, or set CHROMIUM_BIN to a Chromium or Chrome program.",
  );
}

export function launchBrowser(): Promise<Browser> {
  // On Windows and macOS a browser is not on PATH, and Playwright knows where Chrome is installed.
  const usesChrome = process.platform !== "linux" && !process.env.CHROMIUM_BIN;
  const program = usesChrome ? { channel: "chrome" } : { executablePath: findChromium() };
  return chromium.launch({ ...program, args: ["--disable-gpu"] });
}

export interface View {
  readonly language?: Language;
  readonly colorScheme?: "light" | "dark";
  readonly width?: number;
  readonly height?: number;
  readonly scale?: number;
}

/** A blank page in a context of its own, which shows `sessionId` once it is passed to `load`. */
export async function newPage(browser: Browser, dsh: WebApi, sessionId: string, view: View): Promise<Page> {
  const { language = "en", colorScheme = "light", width = 1280, height = 800, scale = 1 } = view;
  // Sessions have no address. The page opens the one that it has stored.
  const localStorage = [{ name: "dsh.sessions.current", value: JSON.stringify({ sessionId }) }];
  const context = await browser.newContext({
    locale: language === "zh" ? "zh-CN" : "en-US",
    colorScheme,
    // With no GPU, every spinner would keep a core busy.
    reducedMotion: "reduce",
    viewport: { width, height },
    deviceScaleFactor: scale,
    storageState: { cookies: [], origins: [{ origin: new URL(dsh.url).origin, localStorage }] },
  });
  return context.newPage();
}

/** Loads DSH. The first load in a home must be of a blank session: DSH shows its welcome only there. */
export async function load(page: Page, dsh: WebApi): Promise<void> {
  type Described = { namespaces: { ns: string; value: { welcomeNoticeVersion?: string } }[] };
  const { namespaces } = await dsh.rpc<Described>("settings.describe");
  const welcomed = namespaces.some(({ value }) => value.welcomeNoticeVersion);

  await page.goto(dsh.link);
  const composer = page.locator('[data-slot="conversation.input.right"]');
  const broken = page.getByText("Failed to load plugins");
  await composer.or(broken).waitFor({ state: "attached" });
  if (await broken.isVisible()) throw new Error(await page.locator("body").innerText());
  if (welcomed) return;
  const welcome = page.getByRole("dialog");
  await welcome.getByRole("button", { name: /^(Continue|继续)$/ }).click();
  await welcome.waitFor({ state: "detached" });
}
