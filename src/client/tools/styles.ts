export const TOOL_STYLES = `
.uc-tool {
  display: flex;
  flex-direction: column;
  min-width: 0;
  color: var(--dsw-alias-label-tertiary);
  font-size: 14px;
  line-height: 24px;
}

.uc-tool-line {
  border-radius: 6px;
}

.uc-tool-lead {
  display: grid;
  flex: none;
  place-items: center;
  width: 16px;
  margin-inline-end: 6px;
}

/* As in DSH's rows, the icon turns into a chevron under the pointer and while the row is open. */
.uc-tool-line:is(:hover, [aria-expanded="true"]) .uc-icon:first-child,
.uc-tool-line:not(:hover, [aria-expanded="true"]) .uc-icon:last-child {
  display: none;
}

.uc-tool-title,
.uc-tool-detail {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.uc-tool-title {
  color: var(--dsw-alias-label-secondary);
}

.uc-tool-detail {
  flex: 1 1 0;
}

.uc-tool-detail::before {
  content: "";
  display: inline-block;
  width: 2px;
  height: 2px;
  margin-inline: 8px;
  border-radius: 1px;
  background: var(--dsw-alias-label-caption);
  vertical-align: middle;
}

.uc-tool[data-phase="failed"] :is([data-icon="failed"], .uc-tool-detail, .uc-tool-body) {
  color: var(--dsw-alias-state-error-primary);
}

.uc-tool-body {
  max-height: 220px;
  margin: 4px 0 4px 4px;
  padding: 12px 16px;
  overflow-y: auto;
  border: 1px solid var(--dsw-alias-border-l1);
  border-radius: 12px;
  background: var(--dsw-alias-markdown-code-block);
  color: var(--dsw-alias-label-secondary);
  font-size: 13px;
  line-height: 20px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.uc-tool-inspect {
  align-self: flex-start;
  margin: 4px 0 2px 4px;
  padding: 2px 8px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 11px;
  color: var(--dsw-alias-label-secondary);
  font-size: 11px;
  line-height: 16px;
}
`;
