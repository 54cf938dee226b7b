/** DSH's composer, as far as our controls touch it: its draft and its focus. */
import type { SlotProps } from "../contract.ts";
import { attempt } from "../attempt.ts";

const FIELD = 'textarea, [contenteditable="true"][role="textbox"]';

export const isComposer = (target: unknown): boolean => target instanceof Element && target.matches(FIELD);

const fieldNear = (from: Element | null): HTMLElement | null | undefined =>
  from?.closest(`:has(${FIELD})`)?.querySelector<HTMLElement>(FIELD);

/** Hands the focus to the composer nearest to a control that is about to vanish. */
export function focusComposer(from: Element | null): void {
  // On a touch screen the focus would bring up the keyboard.
  if (matchMedia("(pointer: coarse)").matches) return;
  fieldNear(from)?.focus();
}

/** Focuses the composer with the caret after its text. DSH 0.2.1 leaves it before a draft that was set for the person. */
export function typeOn(from: Element | null): void {
  const field = fieldNear(from);
  field?.focus();
  if (field instanceof HTMLTextAreaElement) field.setSelectionRange(field.value.length, field.value.length);
  else if (field) {
    getSelection()?.selectAllChildren(field);
    getSelection()?.collapseToEnd();
  }
}

export interface Draft {
  readonly text: string;
  /** True while DSH is sending the draft. It clears the composer afterwards. */
  readonly sending: boolean;
  readonly set: (text: string) => void;
}

export function useDraft(props: SlotProps): Draft {
  const text = attempt(() => props.useInput(({ draft }) => draft)) ?? "";
  const phase = attempt(() => props.useInput((input) => input.phase));
  const sending = phase === "adjudicating" || phase === "submitting";
  return { text, sending, set: (next) => props.inputActions.setDraft(next) };
}
