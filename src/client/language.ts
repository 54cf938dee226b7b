/** Tells the host the page's language. DSH's host knows only a language that the person has picked. */
import type { ClientContext } from "./contract.ts";
import type { Page } from "./page.ts";

export function tellLanguage(ctx: ClientContext, { callHost, hostChanges }: Page): void {
  const active = (): string => ctx.locale.getSnapshot().active;
  let told: string | undefined;
  const tell = (inUse: boolean): void => {
    told = active();
    const language = told.startsWith("zh") ? "zh" : "en";
    // A host that does not hear it answers in the system's language.
    callHost
      .get()?.("language", { language, inUse })
      .catch(() => {});
  };
  const onUse = (): void => tell(true);

  onUse();
  ctx.effect(() => callHost.subscribe(onUse));
  // DSH also notifies whenever a plugin adds its dictionaries.
  ctx.effect(() => ctx.locale.subscribe(() => active() !== told && onUse()));
  ctx.effect(() => {
    window.addEventListener("focus", onUse);
    return () => window.removeEventListener("focus", onUse);
  });
  // A host that has restarted knows no language. Every open page hears of that, so none speaks as the one in use.
  ctx.effect(() => hostChanges.subscribe(() => tell(false)));
}
