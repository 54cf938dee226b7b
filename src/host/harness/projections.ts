/** Publishes a fold to the browser. */
import type { Listening } from "./events.ts";
import type { Fold } from "./log.ts";
import type { Context } from "./types.ts";

export interface Projection<S, V> extends Fold<S> {
  readonly key: string;
  /** Raise it with any change to the state's shape or the fold's meaning: stored states are then folded anew. */
  readonly stateVersion: number;
  view(state: S): V;
}

/** One definition in both shapes that hosts read. Both values come from our own fold, so they parse as they are. */
export function project<S, V>(ctx: Context, events: Listening, projection: Projection<S, V>): void {
  const schema = { parse: (value: unknown) => value };
  const view = (state: S): V => projection.view(state);
  const definition = { ...projection, schema, stateSchema: schema, wire: { viewSchema: schema, view } };
  ctx.inject(["sessionProjections"], ({ sessionProjections }) => {
    // Registering throws on older hosts and rejects on newer ones. No one version's type covers both shapes.
    const register = async (): Promise<unknown> => sessionProjections.register(definition as never);
    register().catch((error: unknown) => events.warn(`the browser cannot show ${projection.key}`, error));
  });
}
