/** Measures how readable text is, by the contrast ratio of the Web Content Accessibility Guidelines. */
import type { Locator } from "playwright-core";

/** The texts inside `part` whose ratio to what is painted behind them is under 4.5, each with its ratio. */
export function faintTextsIn(part: Locator): Promise<string[]> {
  return part.evaluate((root) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const luminanceAfter = (...colours: string[]) => {
      for (const colour of colours) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((byte) => byte / 255)
        .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    const layersBehind = (element: Element | null): string[] => {
      if (element === null) return ["white"];
      const { backgroundColor, backgroundImage } = getComputedStyle(element);
      const tint = /rgba?\([^)]*\)/.exec(backgroundImage) ?? [];
      return [...layersBehind(element.parentElement), backgroundColor, ...tint];
    };

    return [...root.querySelectorAll("*")].flatMap((element) => {
      const own = [...element.childNodes].filter((node) => node instanceof Text);
      const text = own.map(({ data }) => data.trim()).join("");
      // The colours of code are DSH's own.
      if (text === "" || !element.checkVisibility() || element.matches("[data-read] span[style]")) return [];
      const pair = [
        luminanceAfter(...layersBehind(element)),
        luminanceAfter(getComputedStyle(element).color),
      ];
      const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
      return ratio < 4.5 ? [`${text}: ${ratio.toFixed(1)}`] : [];
    });
  });
}
