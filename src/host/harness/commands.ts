/** Registers commands with DSH, and runs them on the person's behalf. */
import { messageOf } from "../text/format.ts";
import type { Listening } from "./events.ts";
import type { LiveSettings } from "./settings.ts";
import { type Agent, type CommandResult, type ContentBlock, type Context, offers } from "./types.ts";

type Attachments = readonly ContentBlock[];

interface Command {
  readonly name: string;
  readonly hint: string;
  readonly takesAttachments: boolean;
  describe(): string;
  handler(agent: Agent, text: string, attachments: Attachments): CommandResult | Promise<CommandResult>;
}

export function commands(ctx: Context, events: Listening, settings: LiveSettings) {
  const taken = new Set<string>();
  /** DSH takes attachments only as uploads, so those of a plain message reach the handler beside it. */
  const attached = new WeakMap<AbortSignal, Attachments>();
  return {
    /** Whether another plugin has this name. */
    isTaken: (name: string): boolean => taken.has(name),
    /** Whether this DSH runs commands at all. */
    exist: (): boolean => offers<Context["commands"]>(ctx.get("commands"), "execute"),
    add(command: Command): void {
      const { name, hint, takesAttachments } = command;
      const input = { hint, ...(takesAttachments && { images: true, attachments: true }) };
      ctx.inject(["commands"], (scope) => {
        let remove: (() => void) | undefined;
        const register = (): void => {
          if (scope.fiber.uid === null) return;
          remove?.();
          remove = scope.commands.register({
            name,
            input,
            description: command.describe(),
            handler: ({ agent, rawInput, signal, attachments }) =>
              command.handler(agent, rawInput, attached.get(signal) ?? attachments),
          });
          taken.delete(name);
        };
        // The second to claim a name throws, and another plugin's throw would stop DSH. So we claim last.
        events
          .loaded()
          .then(register)
          .catch((error: unknown) => {
            taken.add(name);
            events.warn(`/${name} is off`, error);
          });
        // DSH freezes an entry, so a new language needs a new one. The pages hear of it, and ask for their offer again.
        settings.onChange(() => remove && register());
      });
    },
    /** Runs one of ours as if the person had chosen it, so that its answer is logged and shown. */
    async run(agent: Agent, line: string, attachments: Attachments): Promise<CommandResult | undefined> {
      const { signal } = new AbortController();
      attached.set(signal, attachments);
      try {
        await events.loaded();
        return (await ctx.get("commands")?.execute(agent, line, [], signal))?.result;
      } catch (error) {
        events.warn("a typed command failed", error);
        return { kind: "error", text: messageOf(error) };
      }
    },
  };
}
