import type { ReactNode } from "react";
import { type Account, ADVICE, type RunRow, type RunView } from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { formatDuration } from "./format.ts";
import { listNames, type ToldTrouble, troublesOf } from "./troubles.ts";

/** From this length on, a pause also gives the time of day at which it ends. */
const LONG_PAUSE_MS = 60_000;

const ICONS = { error: "failed", warn: "cut", plain: "stopped" } as const;

function Notice({ tone, why, advice, icon }: ToldTrouble & { icon?: IconName }): ReactNode {
  return (
    <li className="uc-notice" data-tone={tone}>
      <Icon name={icon ?? ICONS[tone]} />
      <div>
        <p className="uc-notice-why" title={why}>
          {why}
        </p>
        {advice && <p>{advice}</p>}
      </div>
    </li>
  );
}

function describePause(until: number, now: number, t: Translate): string {
  const left = Math.ceil((until - now) / 1000) * 1000;
  if (left <= 0) return t("run.paused");
  const clock = new Date(until).toLocaleTimeString(languageOf(t), { timeStyle: "short" });
  const second = t(left < LONG_PAUSE_MS ? "run.resumes" : "run.resumes.at", {
    time: formatDuration(left, t),
    clock,
  });
  return t("sentences", { first: t("run.paused"), second });
}

interface Props {
  readonly view: RunView;
  readonly run: RunRow;
  readonly account: Account;
  readonly now: number;
  readonly disconnected: boolean;
  readonly t: Translate;
}

/** Everything about a run that the person must see without a click. */
export function Notices({ view, run, account, now, disconnected, t }: Props): ReactNode {
  const { endedAt, pausedUntil, folderError } = run;
  const atWork = endedAt === undefined;
  const { isHeldBack, reused } = account;
  const notes = [
    ...(isHeldBack ? [ADVICE.heldBack[languageOf(t)]] : []),
    ...(atWork || reused === 0
      ? []
      : [t(reused === 1 ? "run.reused.one" : "run.reused.many", { count: reused })]),
    ...(atWork ? [] : account.notes),
  ];
  const leftOver = view.leftOver.map(({ name }) => name);
  return (
    <ul className="uc-notices" aria-label={t("run.notices")}>
      {atWork && disconnected && (
        <Notice tone="warn" why={t("run.disconnected")} advice={t("next.disconnected")} />
      )}
      {atWork && pausedUntil !== undefined && !disconnected && (
        <Notice tone="warn" icon="interrupted" why={describePause(pausedUntil, now, t)} />
      )}
      {troublesOf(account, t).map((trouble, index) => (
        <Notice key={index} {...trouble} />
      ))}
      {!atWork && leftOver.length > 0 && (
        <Notice tone="warn" icon="queued" why={t("why.leftOver", { names: listNames(leftOver, t) })} />
      )}
      {folderError !== undefined && (
        <Notice tone="warn" why={t("why.folder", { error: folderError })} advice={t("next.folder")} />
      )}
      {notes.map((note) => (
        <Notice key={note} tone="plain" icon="message" why={note} />
      ))}
    </ul>
  );
}
