/** What `read` returns, or nothing if it throws, as a hook that DSH lacks or a storage that the browser refuses does. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
