export const RUN_STYLES = `
/* As wide as DSH's own cards in the dock, which each size themselves. */
.uc-run {
  --uc-inset: calc(4 * var(--dsh-composer-dock-inset, 8px));
  --dsh-scrollbar-thumb: var(--dsw-alias-scrollbar-bg-l2);
  --dsh-scrollbar-thumb-hover: var(--dsw-alias-scrollbar-hover-l2);
  position: relative;
  box-sizing: border-box;
  flex: none;
  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px) - var(--uc-inset));
  max-width: calc(var(--dsh-composer-card-max-width, 780px) - var(--uc-inset));
  margin-inline: auto;
  border: 1px solid var(--dsw-alias-border-l1);
  border-radius: 12px;
  background: var(--dsw-specific-tip, var(--dsw-alias-bg-base));
  color: var(--dsw-alias-label-tertiary);
  font-size: 13px;
  font-variant-numeric: tabular-nums;
  line-height: 20px;
  container: uc-run / inline-size;
}

.uc-run [data-state="done"] {
  --uc-tone: var(--dsw-alias-state-success-primary);
}

.uc-run [data-state="waiting"] {
  --uc-tone: var(--dsw-alias-state-business-primary);
}

.uc-run [data-state="failed"] {
  --uc-tone: var(--dsw-alias-state-error-primary);
  --uc-text: var(--uc-tone);
}

.uc-run :is([data-state="cut"], [data-state="interrupted"]) {
  --uc-tone: var(--dsw-alias-state-warn-label);
  --uc-text: var(--uc-tone);
}

.uc-run-head {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 0 8px;
  padding: 3px 4px;
}

.uc-run-toggle {
  gap: 10px;
  min-height: 28px;
  padding: 4px 8px;
  border-radius: 8px;
}

.uc-run-toggle > [data-icon="chevron"] {
  margin-inline-start: -6px;
}

.uc-run-toggle[aria-expanded="false"] > [data-icon="chevron"] {
  rotate: 180deg;
}

.uc-run-title {
  flex: none;
  color: var(--dsw-alias-label-primary);
  font-weight: 500;
}

.uc-facts {
  display: flex;
  flex-wrap: wrap;
  min-width: 0;
}

.uc-facts > span {
  color: var(--uc-text, inherit);
  white-space: nowrap;
}

.uc-facts > span:not(:last-child)::after {
  content: "·" / "";
  margin-inline-end: 4px;
  color: var(--dsw-alias-label-caption);
}

.uc-run-usage {
  display: flex;
  align-items: center;
  gap: 8px;
  font-size: 12px;
}

.uc-bar {
  --uc-tone: var(--dsw-alias-state-business-primary);
  flex: none;
  width: 48px;
  height: 4px;
  overflow: hidden;
  border: 0;
  border-radius: 2px;
  background: var(--dsw-alias-border-l3);
  appearance: none;
}

.uc-bar[data-level="low"] {
  --uc-tone: var(--dsw-alias-state-warn-primary);
}

.uc-bar[data-level="spent"] {
  --uc-tone: var(--dsw-alias-state-error-primary);
}

.uc-bar::-webkit-progress-bar {
  background: none;
}

.uc-bar::-webkit-progress-value {
  min-width: 2px;
  background: var(--uc-tone);
}

.uc-bar::-moz-progress-bar {
  background: var(--uc-tone);
}

.uc-stop-all {
  gap: 4px;
  height: 28px;
  padding-inline: 8px 10px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 14px;
  color: var(--dsw-alias-label-primary);
  font-size: 12px;
  line-height: 18px;
  white-space: nowrap;
}

.uc-stop-all:hover,
.uc-member-stop:hover {
  background: var(--dsw-alias-interactive-bg-hover-danger);
  color: var(--dsw-alias-state-error-primary);
}

/* On a phone DSH's header controls overlap, and this one must stay on top. */
.uc-header-stop {
  position: relative;
  z-index: 1;
  display: inline-flex;
  border-radius: 16px;
  background: var(--dsw-alias-bg-base);
}

.uc-header-stop > .uc-stop-all {
  height: 32px;
  border-radius: inherit;
  font-size: 13px;
}

@media (max-width: 640px) {
  .uc-header-stop {
    margin-inline: -4px -24px;
  }

  .uc-header-stop > .uc-stop-all {
    padding-inline: 8px;
    color: var(--dsw-alias-state-error-primary);
  }

  .uc-header-stop > .uc-stop-all > span {
    display: none;
  }
}

.uc-run-pause {
  display: flex;
  align-items: center;
  gap: 10px;
  margin: 0 4px 4px;
  padding: 4px 8px;
  border-radius: 8px;
  background: var(--dsw-alias-state-warn-tertiary);
  color: var(--dsw-alias-state-warn-label);
}

.uc-members {
  max-height: min(252px, 30vh);
  margin: 0 0 4px;
  padding: 0 4px;
  overflow-y: auto;
  overscroll-behavior: contain;
  list-style: none;
}

.uc-member {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 28px;
  border-radius: 8px;
}

.uc-member:has(.uc-member-open[aria-disabled="false"]:hover) {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-member .uc-member-open {
  display: grid;
  grid-template-columns: 14px minmax(0, 1fr) 28cqw 44px 56px;
  gap: 0 10px;
  width: 100%;
  padding: 4px 4px 4px 8px;
  border-radius: 8px;
  opacity: 1;
  white-space: nowrap;
}

.uc-member-open > .uc-icon:not([data-icon="running"]) {
  color: var(--uc-tone, inherit);
}

.uc-member-name,
.uc-member-doing {
  overflow: hidden;
  text-overflow: ellipsis;
}

.uc-member-name {
  color: var(--dsw-alias-label-secondary);
}

.uc-member-state {
  color: var(--uc-text, inherit);
}

.uc-member-tool::before {
  content: " · ";
}

.uc-member-doing,
.uc-member-tokens,
.uc-member-time {
  font-size: 12px;
}

.uc-member-tokens,
.uc-member-time {
  justify-self: end;
}

.uc-member-cause {
  margin: -2px 4px 4px 32px;
  color: var(--uc-text, inherit);
  font-size: 12px;
  line-height: 18px;
  overflow-wrap: anywhere;
}

.uc-run-more {
  margin: -4px 0 4px 28px;
  padding: 2px 8px;
  border-radius: 12px;
  color: var(--dsw-alias-label-secondary);
  font-size: 12px;
}

.uc-run-foot {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 2px;
  padding: 3px 4px;
  border-top: 1px solid var(--dsw-alias-border-l1);
  font-size: 12px;
}

.uc-run-filter {
  padding: 2px 8px;
  border-radius: 12px;
}

.uc-run-more:hover,
.uc-run-filter:is(:hover, [aria-pressed="true"]) {
  background: var(--dsw-alias-interactive-bg-hover);
  color: var(--dsw-alias-label-primary);
}

.uc-run-parts {
  margin-inline-start: auto;
  padding: 2px 8px;
}

@container uc-run (max-width: 640px) {
  .uc-run-head {
    grid-template-columns: minmax(0, 1fr) auto;
  }

  .uc-run-usage {
    grid-area: 2 / 1 / auto / -1;
    padding-inline: 8px;
  }

  .uc-bar {
    flex: 1 0 24px;
    max-width: 120px;
  }
}

@container uc-run (max-width: 420px) {
  .uc-run-head {
    grid-template-areas: "toggle toggle" "usage action";
    gap: 0;
    padding-bottom: 6px;
  }

  .uc-run-toggle {
    grid-area: toggle;
    gap: 8px;
  }

  .uc-run-toggle > [data-icon="fan"] {
    display: none;
  }

  .uc-run-toggle > [data-icon="chevron"] {
    margin-inline-start: auto;
  }

  .uc-run-usage {
    grid-area: usage;
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
    padding-top: 2px;
    line-height: 18px;
  }

  .uc-bar {
    flex: none;
    width: 100%;
    max-width: none;
  }

  .uc-member .uc-member-open {
    grid-template-columns: 14px minmax(0, 1fr) auto auto;
  }

  .uc-member-name {
    grid-column: 2 / -1;
  }

  .uc-member-doing {
    grid-column: 2;
  }

  .uc-run-parts {
    margin-inline-start: 0;
  }
}
`;
