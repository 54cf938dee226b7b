export const CHIP_STYLES = `
.uc-chip {
  display: inline-flex;
  flex: none;
  margin-inline-end: -4px;
  color: var(--dsw-alias-label-secondary);
  font-size: 13px;
  font-weight: 500;
  line-height: 20px;
  white-space: nowrap;
}

.uc-chip > .uc-button {
  height: 28px;
  border-radius: 14px;
}

.uc-chip > .uc-button:hover {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-chip-press {
  gap: 4px;
  padding-inline: 8px 4px;
}

.uc-chip-level,
.uc-chip-more {
  color: var(--uc-level, var(--dsw-alias-label-tertiary));
}

.uc-chip-press > .uc-icon {
  color: var(--uc-level, inherit);
}

.uc-chip:is([data-state="high"], [data-state="ultra"]) .uc-chip-press {
  --uc-level: var(--dsw-alias-state-business-primary);
}

.uc-chip[data-state="suspended"] .uc-chip-press {
  --uc-level: var(--dsw-alias-state-warn-label);
}

.uc-chip-more {
  justify-content: center;
  width: 22px;
  color: var(--dsw-alias-label-caption);
}

.uc-chip-more[aria-expanded="true"] > .uc-icon {
  rotate: 180deg;
}

/* The container is DSH's tool row. Its right half never shrinks, so a wide chip would push Send out. */
@container (max-width: 560px) {
  .uc-chip-name {
    display: none;
  }
}

@container (max-width: 420px) {
  .uc-chip {
    margin-inline: -8px -12px;
  }

  .uc-chip-level {
    display: none;
  }

  .uc-chip-press {
    padding-inline: 5px;
  }
}

.uc-pill {
  flex: none;
  gap: 4px;
  padding: 2px 8px;
  border-radius: 12px;
  background: var(--dsw-alias-state-business-tertiary);
  color: var(--dsw-alias-state-business-primary);
  font-size: 13px;
  font-weight: 500;
  line-height: 20px;
  white-space: nowrap;
}

.uc-menu {
  display: grid;
  padding: 4px;
  outline: none;
}

.uc-menu hr {
  margin: 4px 2px;
  border: 0;
  border-top: 1px solid var(--dsw-alias-border-l2);
}

.uc-menu-title,
.uc-menu-detail {
  color: var(--dsw-alias-label-tertiary);
  font-size: 12px;
  font-weight: 400;
  line-height: 18px;
}

.uc-menu-title {
  padding: 5px 8px 3px;
}

.uc-menu-item {
  display: grid;
  grid-template-columns: 1fr 16px;
  gap: 8px;
  padding: 6px 8px;
  border-radius: 10px;
}

.uc-menu-item:is(:hover, :focus-visible) {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-menu-text {
  display: grid;
  font-size: 14px;
  font-weight: 500;
  line-height: 20px;
}
`;
