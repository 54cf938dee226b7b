export const UI_STYLES = `
/* Every rule is under a "uc-" class, and every colour is one of DSH's theme variables. */
.uc-button {
  display: inline-flex;
  box-sizing: border-box;
  align-items: center;
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: start;
  cursor: pointer;
}

.uc-button:focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary);
  outline-offset: -2px;
}

.uc-button:is([aria-disabled="true"], :disabled) {
  opacity: 0.5;
  cursor: default;
}

.uc-icon-button {
  flex: none;
  justify-content: center;
  width: 28px;
  height: 28px;
  border-radius: 14px;
  color: var(--dsw-alias-label-tertiary);
}

.uc-icon-button:hover {
  background: var(--dsw-alias-interactive-bg-hover);
  color: var(--dsw-alias-label-primary);
}

.uc-icon {
  flex: none;
  fill: none;
  stroke: currentColor;
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 1.2;
}

.uc-icon[data-icon="running"] {
  color: var(--dsw-alias-state-business-primary);
}

@media (prefers-reduced-motion: no-preference) {
  .uc-icon[data-icon="running"] {
    animation: uc-spin 1s linear infinite;
  }

  .uc-icon[data-icon="chevron"] {
    transition: rotate 120ms;
  }
}

@keyframes uc-spin {
  to {
    rotate: 1turn;
  }
}

.uc-unseen {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}

.uc-popover {
  position: fixed;
  top: 0;
  left: 0;
  z-index: 1100;
  box-sizing: border-box;
  width: max-content;
  max-width: min(440px, 100vw - 16px);
  max-height: calc(100vh - 16px);
  overflow-y: auto;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 12px;
  background: var(--dsw-specific-menu, var(--dsw-alias-bg-base));
  box-shadow: var(--dsw-shadow-lv3);
  color: var(--dsw-alias-label-primary);
}

.uc-error {
  display: flex;
  align-items: flex-start;
  gap: 4px;
  padding: 4px 4px 4px 12px;
  color: var(--dsw-alias-state-error-primary);
  font-size: 12px;
  line-height: 18px;
}

.uc-error > span {
  flex: 1;
  padding-block: 5px;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
`;
