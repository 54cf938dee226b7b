/** Measures how much more an agent's model can be given in one step. */
import { lastRequestOf } from "./log.ts";
import { type Agent, offers, type Session } from "./types.ts";

/** DSH counts four characters as a token, which is too few tokens for Chinese and for code. */
const BYTES_PER_TOKEN = 3;
/** The window that is assumed for a model that states none. */
const SMALL_WINDOW = 64_000;
/** DSH moves a tool result of about 50,000 characters to a file, and keeps only its ends. */
const BELOW_SPILL_BYTES = 45_000;
/** When the context is nearly full, DSH cuts the middle out of a tool result above 8,192 characters. */
const BELOW_PRUNING_BYTES = 7_500;

interface TokenMeter {
  measure(session: Session): { readonly totalTokens: number };
}

export function tokensInContext({ ctx, session }: Agent): number {
  const meter: unknown = ctx.get("tokenMeter");
  return offers<TokenMeter>(meter, "measure") ? meter.measure(session).totalTokens : 0;
}

/**
 * The bytes that a message or a tool result may have. It is half of what is left of the context window, because
 * the model needs the other half to read more and to answer, and always below the size at which DSH would cut it.
 */
export function roomFor(agent: Agent, carrier: "message" | "tool"): number {
  const { session } = agent;
  const used = tokensInContext(agent);
  const window = session.requestContext?.()?.contextWindow ?? SMALL_WINDOW;
  const reply = lastRequestOf(session)?.config.maxTokens ?? 0;
  const full = Math.min(0.8 * window, window - Math.min(reply, window / 4));
  // A context counts as full well before its window ends. Giving it nothing would cost a request to read a few lines.
  const least = Math.min(BELOW_PRUNING_BYTES, ((window - used) / 16) * BYTES_PER_TOKEN);
  const room = Math.floor(Math.max(0, least, ((full - used) / 2) * BYTES_PER_TOKEN));
  if (carrier === "message") return room;
  const pressureAt = Math.min(0.8 * window, window - reply - 65_536);
  const underPressure = used + Math.min(room, BELOW_SPILL_BYTES) / BYTES_PER_TOKEN >= pressureAt;
  return Math.min(room, underPressure ? BELOW_PRUNING_BYTES : BELOW_SPILL_BYTES);
}
