import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";

const GAP = 8;

interface Props {
  readonly anchor: RefObject<HTMLElement>;
  /** Called on Escape, and on a press anywhere else. */
  readonly onClose: (byKey: boolean) => void;
  readonly children: ReactNode;
}

/** DSH's tool row wraps when it is full, which puts other controls right above ours. */
function wrappingRow(element: HTMLElement | null): HTMLElement | null {
  if (element === null || getComputedStyle(element).flexWrap === "wrap") return element;
  return wrappingRow(element.parentElement);
}

/** Above the anchor's row where it fits, else below the anchor, and always inside the window. */
function place(box: HTMLElement, anchor: HTMLElement): void {
  const { right, bottom, width } = anchor.getBoundingClientRect();
  const { top } = (wrappingRow(anchor) ?? anchor).getBoundingClientRect();
  const within = (at: number, size: number, room: number) => Math.max(GAP, Math.min(at, room - size - GAP));
  const above = top - GAP - box.offsetHeight;
  box.style.left = `${within(right - box.offsetWidth, box.offsetWidth, window.innerWidth)}px`;
  box.style.top = `${within(above >= GAP ? above : bottom + GAP, box.offsetHeight, window.innerHeight)}px`;
  // DSH hides the composer without unmounting it.
  box.style.visibility = width === 0 ? "hidden" : "";
}

/** A portal, because the composer clips what overflows it. */
export function Popover({ anchor, onClose, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);

  // On every frame: the composer moves when DSH adds a line under it, and no event tells of a move.
  useLayoutEffect(() => {
    let frame = 0;
    const follow = () => {
      if (box.current && anchor.current) place(box.current, anchor.current);
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [anchor]);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onPointerDown = (event: Event) => {
      const ours = event.composedPath().some((node) => node === box.current || node === anchor.current);
      if (!ours) onClose(false);
    };
    document.addEventListener("pointerdown", onPointerDown, options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && onClose(true), options);
    return () => listening.abort();
  }, [anchor, onClose]);

  return createPortal(
    <div ref={box} className="uc-popover">
      {children}
    </div>,
    document.body,
  );
}
