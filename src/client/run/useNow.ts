import { useEffect, useState } from "react";

/** The time, renewed each second while `ticking`. Nothing is asked of the host. */
export function useNow(ticking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return undefined;
    const tick = () => setNow(Date.now());
    const first = setTimeout(tick);
    const later = setInterval(tick, 1000);
    return () => {
      clearTimeout(first);
      clearInterval(later);
    };
  }, [ticking]);
  return now;
}
