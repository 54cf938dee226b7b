/** Says how patches stand to the checkout, and offers to apply them. */
import type { ReactNode } from "react";
import { PATCH_LABELS, type PatchRow, type RunAddress, type RunPatches } from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import { NextStep } from "../run/NextStep.tsx";
import type { Bookmark } from "../run/place.ts";
import { listNames } from "../run/troubles.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { onSingleClick } from "../ui/press.ts";
import type { CommandRunner } from "../useCommand.ts";
import { Diff } from "./Diff.tsx";

export interface Shared {
  readonly address: RunAddress;
  readonly bookmark: Bookmark;
  readonly command: CommandRunner;
  readonly t: Translate;
}

export function describePatch({ state, conflicts }: PatchRow, t: Translate): string {
  const words = t("patch.state", { state: PATCH_LABELS[state][languageOf(t)] });
  return conflicts?.length ? t("patch.conflicts", { state: words, files: listNames(conflicts, t) }) : words;
}

interface StandingProps extends Pick<Shared, "command" | "t"> {
  readonly patch: PatchRow;
  readonly canApply?: boolean;
  readonly tabIndex?: number;
  readonly children?: ReactNode;
}

export function PatchStanding({
  patch,
  canApply = true,
  tabIndex,
  children,
  command,
  t,
}: StandingProps): ReactNode {
  const line = LINES.apply(patch.id);
  return (
    <div className="uc-patch" data-patch={patch.state}>
      <span aria-live="polite">{describePatch(patch, t)} </span>
      {children}
      {patch.state === "pending" && canApply && command.writable && (
        <button
          type="button"
          className="uc-button uc-patch-action"
          tabIndex={tabIndex}
          aria-label={t("patch.apply.label", { name: patch.name })}
          aria-disabled={command.pending.includes(line)}
          onClick={onSingleClick(({ currentTarget }) => {
            // The button is about to go, and would take the focus with it.
            currentTarget.closest("li")?.querySelector("button")?.focus();
            command.send(line);
          })}
        >
          {t("patch.apply")}
        </button>
      )}
    </div>
  );
}

interface MemberProps extends Shared {
  readonly memberId: string;
  readonly patches: RunPatches | undefined;
  readonly hasEnded: boolean;
  readonly tabIndex: number;
}

/** Under the row of a member that left a patch. */
export function MemberPatch({ memberId, patches, hasEnded, tabIndex, ...shared }: MemberProps): ReactNode {
  const { address, bookmark, t } = shared;
  const patch = patches?.rows.find(({ id }) => id === memberId);
  if (patches === undefined || patch === undefined) return null;
  const isOpen = bookmark.patchId === memberId;
  const overlaps = patches.overlaps.filter(({ ids }) => ids.includes(memberId));
  return (
    <div className="uc-member-patch">
      {overlaps.map(({ ids, files }) => {
        const others = patches.rows.filter(({ id }) => id !== memberId && ids.includes(id));
        const names = listNames(
          others.map(({ name }) => name),
          t,
        );
        return <p key={ids.join()}>{t("patch.overlap", { names, files: listNames(files, t) })}</p>;
      })}
      <PatchStanding patch={patch} canApply={hasEnded} tabIndex={tabIndex} {...shared}>
        {patch.state !== "missing" && (
          <button
            type="button"
            className="uc-button uc-patch-action"
            tabIndex={tabIndex}
            aria-label={t("diff.toggle.label", { name: patch.name })}
            aria-expanded={isOpen}
            onClick={() => bookmark.move({ patchId: isOpen ? undefined : memberId })}
          >
            {t("diff.toggle")}
            <Icon name="chevron" size={12} />
          </button>
        )}
      </PatchStanding>
      {isOpen && <Diff address={address} id={memberId} t={t} />}
    </div>
  );
}

/** The members' patches that `apply` takes with no argument, which a receipt shows without a click. */
export function MemberPatches({
  patches,
  command,
  t,
}: Shared & { patches: RunPatches | undefined }): ReactNode {
  const rows = patches?.rows.filter(({ kind, isDefault }) => kind === "member" && isDefault) ?? [];
  if (rows.length === 0) return null;
  const count = rows.filter(({ state }) => state !== "present").length;
  const canApply = rows.some(({ state }) => state === "pending");
  return (
    <NextStep
      text={t(count === 0 ? "patch.present" : count === 1 ? "patch.pending.one" : "patch.pending.many", {
        count,
      })}
      actions={
        canApply ? [{ label: t(count === 1 ? "patch.apply" : "patch.applyAll"), line: LINES.apply() }] : []
      }
      command={command}
    />
  );
}
