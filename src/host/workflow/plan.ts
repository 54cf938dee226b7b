/** Turns one call of `agent()` into what `launch` needs: the member's spec, its task and its tools. */
import { ACCESS_LEVELS } from "../access/grant.ts";
import { isWriter } from "../access/policy.ts";
import { offeredRoute, type Route } from "../harness/routes.ts";
import { findTool } from "../harness/tools.ts";
import type { Agent } from "../harness/types.ts";
import type { Access } from "../protocol.ts";
import { oneLine, plain } from "../text/format.ts";
import type { MemberSpec } from "../agents/member.ts";
import { type AgentDefinition, type Definitions, definitionsIn } from "./definitions.ts";
import type { SearchRoots } from "./files.ts";
import { keyOf } from "./history.ts";
import { digestOfPatch } from "./named-patches.ts";
import type { AgentCall } from "./sandbox/index.ts";
import { structuredInstruction } from "./structured.ts";

const MAX_LABEL_CHARS = 80;
const MAX_DEFAULT_LABEL_CHARS = 48;

export interface AgentPlan {
  readonly call: AgentCall;
  readonly spec: MemberSpec;
  readonly phase: string | undefined;
  readonly task: string;
  /** Calls with the same key may share a result. */
  readonly key: string;
  readonly definition: AgentDefinition;
}

interface Setting {
  readonly caller: Agent;
  readonly mode: MemberSpec["mode"];
  readonly childModel: string | undefined;
  /** The route that the person has picked, if the caller has made no request on it yet. */
  readonly picked?: Route;
  readonly roots: SearchRoots;
  /** What else decides the answer of an agent with this access, such as the folder that it starts in. */
  circumstances(access: Access | undefined): unknown;
  /** The paths of the patches that a script names. */
  findPatches(names: readonly string[]): Promise<string[]>;
  /** Hears of each option that cannot be honoured. */
  onFallback(option: string, value: string): void;
}

/** A definition that is not found may have been one that only reads. */
function accessOf({ options }: AgentCall, definition: AgentDefinition, isFound: boolean): Access | undefined {
  const isolation = options.isolation ?? definition.isolation;
  if (isolation !== undefined && plain(isolation) !== "worktree")
    throw new Error(`The option isolation of agent() can only be "worktree", not "${isolation}".`);
  const asked = ACCESS_LEVELS.find((access) => access === plain(options.access ?? ""));
  if (options.access !== undefined && asked === undefined)
    throw new Error(
      `The option access of agent() is one of ${ACCESS_LEVELS.join(", ")}, not "${options.access}".`,
    );
  if (isolation && asked === "shared")
    throw new Error('An agent cannot have both isolation and access "shared".');
  if (definition.onlyReads) return asked === "shell" ? asked : "read";
  const mayWrite = isFound && (definition.tools?.some(isWriter) ?? true);
  return asked ?? (isolation ? "copy" : mayWrite ? undefined : "read");
}

export class CallResolver {
  readonly #setting: Setting;
  readonly #definitions: Definitions;
  readonly #routes = new Map<string, Promise<Route>>();

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#definitions = definitionsIn(setting.roots);
  }

  /** Throws for an option that is wrong. One that is only not available falls back to the default. */
  async resolve(call: AgentCall): Promise<AgentPlan> {
    const { caller, mode, childModel } = this.#setting;
    // Names and limits do not decide an answer, so they are no part of the key.
    const {
      label,
      phase,
      stallMs,
      isScratch,
      keepsPatch,
      inPlaceOf,
      lostSnapshot,
      builtIn,
      tools,
      patches: named = [],
      ...given
    } = call.options;
    const patches = builtIn || named.length === 0 ? named : await this.#setting.findPatches(named);
    // A patch that a built-in workflow has lost fails only this agent, when its copy is made.
    const digests = await Promise.all(patches.map((path) => digestOfPatch(path).catch(() => path)));
    const options = { ...given, ...(digests.length > 0 && { patches: digests }) };
    const found = await this.#definition(options.agentType);
    const { maxTurns, ...definition } = found ?? {};
    const route = await this.#route({
      provider: options.provider,
      model: options.model ?? definition.model,
      effort: options.effort ?? definition.effort,
      inherited: this.#setting.picked,
    });
    const name =
      oneLine(label ?? "", MAX_LABEL_CHARS) ||
      oneLine(call.prompt.trim().split("\n", 1)[0]!, MAX_DEFAULT_LABEL_CHARS);
    // `childModel` names a model of the caller's provider.
    const model = route.model ?? (route.provider === undefined ? childModel : undefined);
    // The prompt comes first, because DSH shows the opening of the task as the agent's subtitle.
    const parts = [
      call.prompt,
      definition.role && `Your role:\n${definition.role}`,
      options.schema && structuredInstruction(options.schema, findTool(caller, "run_code") !== undefined),
    ];
    const access = accessOf(call, definition, found !== undefined);
    if (patches.length > 0 && access !== "copy")
      throw new Error('The option patches of agent() needs access "copy".');
    return {
      call,
      definition,
      spec: {
        ...route,
        isScratch,
        keepsPatch,
        patches,
        name: name || "agent",
        kind: "workflow",
        mode,
        model,
        access,
        maxTurns,
        stallMs,
        tools,
      },
      phase: phase && oneLine(phase, MAX_LABEL_CHARS),
      task: parts.filter(Boolean).join("\n\n").toWellFormed(),
      // A built-in workflow may ask again with less access or another snapshot, and that is still the same task.
      key: builtIn
        ? keyOf([
            inPlaceOf ?? call.prompt,
            { ...options, access: undefined, snapshot: lostSnapshot ?? options.snapshot },
            this.#setting.circumstances("read"),
          ])
        : keyOf([call.prompt, options, definition, this.#setting.circumstances(access)]),
    };
  }

  async #definition(agentType: string | undefined): Promise<AgentDefinition | undefined> {
    const definition = agentType === undefined ? {} : await this.#definitions(agentType);
    if (definition === undefined) this.#setting.onFallback("agentType", agentType ?? "");
    return definition;
  }

  async #route(wanted: Route): Promise<Route> {
    const { caller, childModel } = this.#setting;
    const key = JSON.stringify(wanted);
    if (!this.#routes.has(key)) this.#routes.set(key, offeredRoute(caller, wanted, childModel));
    const route = await this.#routes.get(key)!;
    for (const option of ["provider", "model", "effort"] as const) {
      const value = wanted[option];
      if (value !== undefined && route[option] === undefined && value !== "inherit")
        this.#setting.onFallback(option, value);
    }
    return route;
  }
}
