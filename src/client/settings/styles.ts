export const SETTINGS_STYLES = `
.uc-card {
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 12px;
  background: var(--dsw-alias-bg-layer-3);
  color: var(--dsw-alias-label-tertiary);
  font-size: 13px;
  line-height: 1.5;
  list-style: none;
  container: uc-card / inline-size;
}

.uc-card:is(:hover, [data-open="true"]) {
  border-color: var(--dsw-alias-label-dimmed);
}

.uc-card[data-open="true"] {
  background: var(--dsw-alias-bg-layer-2);
}

.uc-card-head {
  display: flex;
  gap: 12px;
  width: 100%;
  padding: 14px 16px;
  border-radius: 12px;
}

.uc-card-head[aria-expanded="true"] > .uc-icon {
  rotate: 180deg;
}

.uc-card-text {
  display: grid;
  flex: 1;
  gap: 4px;
  min-width: 0;
}

.uc-card-text > strong {
  color: var(--dsw-alias-label-primary);
  font-size: 15px;
  font-weight: 600;
  line-height: 1.4;
}

.uc-badge {
  padding: 1px 8px;
  border-radius: 10px;
  background: var(--dsw-alias-bg-module-platform);
  color: var(--dsw-alias-label-secondary);
  font-size: 11px;
  font-weight: 500;
  white-space: nowrap;
}

.uc-card-body {
  margin-inline: 16px;
}

.uc-field,
.uc-card-foot {
  padding-block: 12px;
  border-top: 1px solid var(--dsw-alias-border-l2);
}

.uc-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.uc-field-head {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 8px;
  font-size: 12px;
  overflow-wrap: anywhere;
}

.uc-field-head > label {
  color: var(--dsw-alias-label-primary);
  font-size: 13px;
  font-weight: 500;
}

.uc-field-head > code {
  font: inherit;
}

.uc-field-reset {
  margin-inline-start: auto;
  color: var(--dsw-alias-label-secondary);
}

.uc-input {
  box-sizing: border-box;
  height: 36px;
  padding-inline: 12px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px;
  outline: none;
  background: var(--dsw-alias-bg-layer-3);
  color: var(--dsw-alias-label-primary);
  font: inherit;
}

.uc-input::placeholder,
.uc-input:disabled {
  color: var(--dsw-alias-label-tertiary);
}

.uc-input:focus-visible {
  border-color: var(--dsw-alias-brand-primary);
}

.uc-input[aria-invalid="true"] {
  border-color: var(--dsw-alias-state-error-primary);
}

.uc-field-note {
  margin: 0;
  font-size: 12px;
}

.uc-field-note[role="alert"] {
  color: var(--dsw-alias-state-error-primary);
}

.uc-card-foot {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: flex-end;
  gap: 8px;
}

.uc-card-foot > output {
  flex: auto;
  font-size: 12px;
}

.uc-card-foot > .uc-button {
  padding: 5px 14px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px;
  outline-offset: 1px;
}

.uc-card-discard {
  color: var(--dsw-alias-label-secondary);
}

.uc-card-save {
  background: var(--dsw-alias-label-primary);
  color: var(--dsw-alias-bg-layer-3);
}

/* On a phone DSH's settings dialog leaves a card about 100 px. */
@container uc-card (max-width: 200px) {
  .uc-card-head {
    flex-wrap: wrap;
    gap: 4px;
    padding-inline: 8px;
  }

  .uc-card-text {
    flex-basis: 100%;
  }

  .uc-card-body {
    margin-inline: 8px;
    overflow-wrap: anywhere;
  }

  .uc-input {
    padding-inline: 4px;
  }
}
`;
