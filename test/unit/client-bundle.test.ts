/** The built bundle on real cordis and React, behind a module loader and services that can be taken away. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate as settle } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { Context } from "@deepseek-ai/cordis";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { connectModels } from "../../src/client/settings/models.ts";
import { member, runView } from "../support/browser/views.ts";

const SOURCE = readFileSync(new URL("../../lib/client.js", import.meta.url), "utf8");
const CHIP = "conversation.input.right";
const PANEL = "conversation.input.dock";
const CARD = "settings.plugin.item/ultracode";

const fault = () => {
  throw new Error("a fault");
};

/** Rendering to a string runs no effects, and React warns of each layout effect that it skips. */
function pageModule(name) {
  const module = createRequire(import.meta.url)(name);
  return name === "react" ? { ...module, useLayoutEffect: module.useEffect } : module;
}

async function boot({ modules = pageModule, lang = "en", ...overrides } = {}) {
  const page = { id: "", required: [], errors: [], sheets: new Set(), entries: new Map() };
  const document = {
    documentElement: { lang },
    head: { append: (sheet) => page.sheets.add(sheet) },
    createElement: () => ({
      dataset: {},
      remove() {
        page.sheets.delete(this);
      },
    }),
  };
  let plugin;
  const load = ({ id, factory }) => {
    page.id = id;
    plugin = factory((name) => (page.required.push(name), modules(name)));
  };
  const console = { error: (text) => page.errors.push(text) };
  runInNewContext(SOURCE, {
    window: Object.assign(new EventTarget(), { __ModuleLoader__: { load } }),
    document,
    console,
    matchMedia: () => ({ matches: false }),
  });

  const commands = { execute: fault };
  const services = {
    locale: { register: () => () => {} },
    remote: { commands, $on: () => () => {} },
    "remote.commands": commands,
    sessions: { openSubagent() {} },
    settingsScope: { bind: () => ({ subscribe: () => () => {}, getSnapshot: () => ({}) }) },
    ...overrides,
    slots:
      "slots" in overrides && !overrides.slots
        ? undefined
        : {
            inject: (_name, register) => register(),
            register(seat, entry) {
              overrides.slots?.check(seat);
              const label = seat.key ?? seat.id.replace(/^dsh-ultracode-?/, "");
              page.entries.set(label ? `${seat.name}/${label}` : seat.name, { seat, entry });
              return () => {};
            },
          },
  };
  const root = new Context();
  for (const [name, service] of Object.entries(services)) if (service) root.provide(name, service);
  const fiber = await root.plugin(plugin);
  await settle();

  const render = (slot, published = {}, props = {}) =>
    renderToStaticMarkup(
      createElement(page.entries.get(slot).entry, {
        sessionId: "root",
        useSession: (select) => select({ subagent: null, removed: false }),
        useProjection: (key) => published[key],
        ...props,
      }),
    );
  return { ...page, plugin, fiber, render };
}

const AT_WORK = { ultracode: { level: "high" }, ultracodeRun: runView([member("auth")]) };

test("it loads under the package's name, needs only React, and waits on no service", async () => {
  const { id, required, plugin, errors } = await boot();
  expect(id).toBe(manifest.name);
  expect(required.toSorted((a, b) => a.localeCompare(b))).toEqual([
    "react",
    "react-dom",
    "react/jsx-runtime",
  ]);
  expect(plugin.inject).toBeUndefined();
  expect(errors).toEqual([]);
});

test("it takes its seats, and its styles leave with it", async () => {
  const { entries, sheets, fiber } = await boot();
  expect([...entries.keys()]).toEqual([
    CHIP,
    "conversation.input.left",
    PANEL,
    `${PANEL}/answer`,
    `${PANEL}/unread`,
    "conversation.session.header.utilities",
    "tool.call.toolview/spawn_agent",
    "tool.call.toolview/followup_task",
    "tool.call.toolview/wait_agent",
    "conversation.chat.commandview/ultracode",
    "conversation.chat.commandview/ultra",
    "conversation.chat.commandview/ultracode-run",
    CARD,
  ]);
  expect(entries.get(CHIP).seat).toMatchObject({ id: "dsh-ultracode", order: 20 });
  expect(sheets.size).toBe(1);
  await fiber.dispose();
  expect(sheets.size).toBe(0);
});

test("a missing module leaves a plugin that does nothing, and says so", async () => {
  const { entries, errors } = await boot({ modules: fault });
  expect(entries.size).toBe(0);
  expect(errors).toEqual(["dsh-ultracode: left out the browser part."]);
});

test.each(["slots", "locale"])("without the %s service it shows nothing", async (name) => {
  const { entries, sheets } = await boot({ [name]: undefined });
  expect([entries.size, sheets.size]).toEqual([0, 0]);
});

test.each([undefined, { bind: fault }])(
  "with the settings service %o only the card is left out",
  async (settingsScope) => {
    const { entries } = await boot({ settingsScope });
    expect([entries.has(CARD), entries.size]).toEqual([false, 12]);
  },
);

test("the card is absent on a host that has no settings for us", async () => {
  expect((await boot()).render(CARD)).toBe("");
});

test("a slot that refuses its entry costs only that entry", async () => {
  const { entries, errors } = await boot({ slots: { check: ({ name }) => name === CHIP && fault() } });
  expect([entries.has(CHIP), entries.size]).toEqual([false, 12]);
  expect(errors).toEqual([`dsh-ultracode: left out its entry in ${CHIP}.`]);
});

test("its wait_agent row goes ahead of the one that later hosts have, with no clash", async () => {
  const check = ({ key, priority = 0 }) => key === "wait_agent" && priority === 0 && fault();
  const { entries, errors } = await boot({ slots: { check } });
  expect(errors).toEqual([]);
  expect(entries.get("tool.call.toolview/wait_agent").seat.priority).toBeLessThan(0);
});

test("without commands, the chip and the panel show but offer no action", async () => {
  expect((await boot()).render(PANEL, AT_WORK)).toContain("Stop auth");
  const { render } = await boot({ "remote.commands": undefined });
  expect(render(CHIP, AT_WORK)).toContain("It cannot be changed from here.");
  expect(render(PANEL, AT_WORK)).toContain("auth, Running");
  expect(render(PANEL, AT_WORK)).not.toContain("Stop");
});

test("the buttons work where the service is spelt remote:commands", async () => {
  const { render } = await boot({
    remote: { $on: fault },
    "remote.commands": undefined,
    "remote:commands": { execute: fault },
  });
  expect(render(CHIP, AT_WORK)).toContain('Press for the menu." aria-disabled="false"');
  expect(render(PANEL, AT_WORK)).toContain("Stop auth");
});

const GROUPS = [{ id: "deepseek", name: "DeepSeek", models: [{ id: "flash", name: "Flash" }] }];
const catalog = async () => ({ ok: true, value: { groups: GROUPS } });

test.each([
  ["remote.session", { "remote.session": { modelCatalog: catalog }, "remote.models": {} }, GROUPS],
  ["remote.models", { "remote.models": { catalog }, "remote.session": {} }, GROUPS],
  ["remote:models", { "remote:models": { catalog }, "remote:session": {} }, GROUPS],
  ["no service", {}, []],
])("the card takes its models from %s", async (_source, services, expected) => {
  const root = new Context();
  for (const [name, service] of Object.entries({ remote: {}, ...services })) root.provide(name, service);
  const listModels = connectModels(root);
  await settle();
  expect(await listModels()).toEqual(expected);
});

test.each([
  ["0.1.0 to 0.1.5", true, {}],
  ["0.1.7 and later", true, { sessions: {}, uiWorkspace: { openSession() {} } }],
  ["a host with neither", false, { sessions: {}, uiWorkspace: {} }],
])("on %s, a row offers its transcript: %s", async (_hosts, offered, services) => {
  const { render } = await boot(services);
  expect(render(PANEL, AT_WORK).includes("Open its transcript")).toBe(offered);
});

test("a member with no session yet offers no transcript", async () => {
  const ultracodeRun = runView([member("auth", { state: "queued", absent: true, startedAt: undefined })]);
  expect((await boot()).render(PANEL, { ultracodeRun })).toContain('aria-label="auth, Queued, 0 tokens."');
});

test.each([
  ["throw", { useProjection: fault, useSession: fault }],
  ["are missing", { useProjection: undefined, useSession: undefined }],
  ["give no object", { useProjection: () => "high" }],
])("when the hooks %s, the chip is connecting and pressable, and there is no panel", async (_how, props) => {
  const { render } = await boot();
  expect(render(CHIP, {}, props)).toContain('Connecting…. Press for High." aria-disabled="false"');
  expect(render(PANEL, {}, props)).toBe("");
});

test("a slot with no session id takes no press", async () => {
  expect((await boot()).render(CHIP, AT_WORK, { sessionId: undefined })).toContain(
    'here." aria-disabled="true"',
  );
});

test.each([{ subagent: { address: {} } }, { removed: true }])(
  "a session with %j has no controls",
  async (session) => {
    const { render, entries } = await boot();
    const slots = [...entries.keys()].filter((slot) => /^conversation\.(input|session)/.test(slot));
    const shown = (props) => slots.filter((slot) => render(slot, AT_WORK, props) !== "");
    expect(shown({})).toHaveLength(4);
    expect(shown({ useSession: (select) => select(session) })).toEqual([]);
  },
);

test("without its dictionaries it falls back on the page's language", async () => {
  const { render } = await boot({ lang: "zh-CN", locale: { register: fault } });
  expect(render(CHIP, { ultracode: { level: "high" } }, { t: (key) => key })).toContain("Ultracode：高阶");
});
