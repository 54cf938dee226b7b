/** Registers commands with DSH, and runs them on the person's behalf. */
import { messageOf } from "../text.ts";
import { CommandList } from "./command-list.ts";
import type { Listening } from "./events.ts";
import { type Agent, type CommandInvocation, type CommandResult, type Context, offers } from "./types.ts";

export interface Command {
  readonly name: string;
  readonly hint: string;
  readonly takesAttachments?: true;
  describe(): string;
  readonly handler: (invocation: CommandInvocation) => CommandResult | Promise<CommandResult>;
}

export interface Commands {
  readonly list: CommandList;
  add(command: Command): void;
  /** Whether another plugin has this name. */
  isTaken(name: string): boolean;
  /** Whether this DSH runs commands at all. */
  exist(): boolean;
  /** Runs one of ours as if the person had chosen it, so that its answer is logged and shown. */
  run(agent: Agent, line: string): Promise<CommandResult | undefined>;
}

export function commands(ctx: Context, events: Listening, loaded: () => Promise<unknown>): Commands {
  const taken = new Set<string>();
  const list = new CommandList(ctx, events);
  return {
    list,
    isTaken: (name) => taken.has(name),
    exist: () => offers<Context["commands"]>(ctx.get("commands"), "execute"),
    add(command) {
      const { name } = command;
      ctx.inject(["commands"], (scope) => {
        const register = (): void => {
          if (scope.fiber.uid === null) return;
          list.add(scope, command);
          taken.delete(name);
        };
        // The second to claim a name throws, and another plugin's throw would stop DSH. So we claim last.
        loaded()
          .then(register)
          .catch((error: unknown) => {
            taken.add(name);
            events.warn(`/${name} is off`, error);
          });
      });
    },
    async run(agent, line) {
      try {
        await loaded();
        return (await ctx.get("commands")?.execute(agent, line, [], new AbortController().signal))?.result;
      } catch (error) {
        events.warn("a typed command failed", error);
        return { kind: "error", text: messageOf(error) };
      }
    },
  };
}
