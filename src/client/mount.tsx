/** Puts our components into DSH's slots so that a fault costs only the part that has it. */
import { Component, type ComponentType, type ReactNode } from "react";
import { PLUGIN } from "../host/protocol.ts";
import type { ClientContext, Seat } from "./contract.ts";
import { type Translate, withFallback } from "./locales.ts";
import { type Page, PageContext } from "./page.ts";

function report(what: string, error: unknown): void {
  console.error(`${PLUGIN}: left out ${what}.`, error);
}

export function contained<T>(what: string, act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    report(what, error);
    return undefined;
  }
}

/** DSH's own boundary retires an entry for every session until a reload. This one is per session. */
class Boundary extends Component<{ what: string; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    report(this.props.what, error);
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children;
  }
}

export type Mount = <P extends { t: Translate }>(
  ctx: ClientContext,
  seat: Seat,
  View: ComponentType<P>,
  own?: Partial<P>,
) => void;

/** Every view that the returned function mounts can read `page`. */
export function mountWith(page: Page): Mount {
  return (...entry) => mount(page, ...entry);
}

function mount<P extends { t: Translate }>(
  page: Page,
  ctx: ClientContext,
  seat: Seat,
  View: ComponentType<P>,
  own?: Partial<P>,
): void {
  const what = `its entry in ${seat.name}`;

  // The key also drops one session's pending presses and errors on the way to another.
  function Entry(props: P & { sessionId?: string }): ReactNode {
    return (
      <Boundary key={props.sessionId} what={what}>
        <PageContext.Provider value={page}>
          <View {...props} {...own} t={withFallback(props.t)} />
        </PageContext.Provider>
      </Boundary>
    );
  }

  // DSH calls this whenever the slot is declared, which may be after `apply` has returned.
  const register = () =>
    contained(what, () => ctx.slots.register({ ...seat, locale: PLUGIN }, Entry)) ?? (() => {});
  contained(what, () => ctx.slots.inject(seat.name, register));
}
