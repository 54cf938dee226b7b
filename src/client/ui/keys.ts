/** Where a key moves the focus in a vertical list that wraps around. Nothing for any other key. */
export function indexAfterKey(key: string, at: number, length: number): number | undefined {
  switch (key) {
    case "ArrowDown":
      return (at + 1) % length;
    case "ArrowUp":
      return (at > 0 ? at : length) - 1;
    case "Home":
      return 0;
    case "End":
      return length - 1;
    default:
      return undefined;
  }
}
