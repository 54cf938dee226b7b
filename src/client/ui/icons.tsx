/** Our own glyphs, so that nothing hangs on the names in DSH's icon set, which have changed. */
import type { ReactNode } from "react";

const RING = <circle cx="7" cy="7" r="6.2" />;
const ringed = (d: string): ReactNode => (
  <>
    {RING}
    <path d={d} />
  </>
);

const GLYPHS = {
  chevron: <path d="M3.5 5.5 7 9l3.5-3.5" />,
  close: <path d="m3.5 3.5 7 7m0-7-7 7" />,
  check: <path d="m2.5 7.5 3 3 6-7" />,
  stop: <rect x="3" y="3" width="8" height="8" rx="2" fill="currentColor" stroke="none" />,
  message: <path d="M3.5 2h7a2 2 0 0 1 2 2v4a2 2 0 0 1-2 2H7l-3 2.3V10h-.5a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z" />,
  copy: (
    <>
      <rect x="1.5" y="4.5" width="8" height="8" rx="2" />
      <path d="M4.5 2.2a2 2 0 0 1 1.5-.7h3.5a3 3 0 0 1 3 3V8a2 2 0 0 1-.7 1.5" />
    </>
  ),
  file: <path d="M8 1.5H4.5a2 2 0 0 0-2 2v7a2 2 0 0 0 2 2h5a2 2 0 0 0 2-2V5L8 1.5ZM5 7h4M5 9.5h4" />,
  queued: <circle cx="7" cy="7" r="6.2" strokeDasharray="1.7 3.17" />,
  running: (
    <>
      <g opacity="0.2">{RING}</g>
      <path d="M7 .8A6.2 6.2 0 0 1 13.2 7" />
    </>
  ),
  waiting: ringed("M7 3.8V7l2.1 1.4"),
  done: ringed("m4.4 7.2 1.8 1.8 3.4-3.8"),
  failed: ringed("m5 5 4 4m0-4L5 9"),
  stopped: ringed("M5.3 5.3h3.4v3.4H5.3Z"),
  cut: ringed("M4.4 7h5.2"),
  interrupted: ringed("M5.6 4.8v4.4m2.8-4.4v4.4"),
} as const;

export type IconName = keyof typeof GLYPHS;

function Svg({ name, size, children }: { name: string; size: number; children: ReactNode }): ReactNode {
  return (
    <svg className="uc-icon" data-icon={name} width={size} height={size} viewBox="0 0 14 14" aria-hidden>
      {children}
    </svg>
  );
}

export function Icon({ name, size = 14 }: { name: IconName; size?: number }): ReactNode {
  return (
    <Svg name={name} size={size}>
      {GLYPHS[name]}
    </Svg>
  );
}

/** One agent fanning out to three. Filled branches tell the level where there is no room for its name. */
export function FanIcon({ lit = 0 }: { lit?: number }): ReactNode {
  return (
    <Svg name="fan" size={14}>
      <circle cx="2.4" cy="7" r="1.6" fill={lit > 0 ? "currentColor" : "none"} />
      <path d="M4 7h6m0-4.8H9A2 2 0 0 0 7 4.2v5.6a2 2 0 0 0 2 2h1" />
      {[11.8, 7, 2.2].map((y, index) => (
        <circle key={y} cx="11.6" cy={y} r="1.5" fill={index < lit ? "currentColor" : "none"} />
      ))}
    </Svg>
  );
}
