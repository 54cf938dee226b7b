/** What becomes of an image that is sent with a command which DSH takes for a message. */
import { expect, test } from "vitest";
import { eventually, seen, useStage } from "../support/browser/stage.ts";

// The default model of DSH 0.1.0 takes no images unless it is told so.
const models = ["deepseek-flash", "deepseek-v4-flash"].map((id) => ({
  id,
  inputModalities: ["text", "image"],
}));
const open = useStage({ patch: [{ id: "llm-deepseek", config: { models } }] });

test.for(["/Ultra describe this", "/Ultracode high describe this"])(
  "%s sends its image once, and leaves the composer empty",
  async (line) => {
    const { page, chat, composer, draft, type, scene } = await open();
    await composer.evaluate(async (element) => {
      const canvas = new OffscreenCanvas(8, 8);
      canvas.getContext("2d").fillRect(0, 0, 8, 8);
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([await canvas.convertToBlob()], "square.png", { type: "image/png" }));
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    const removeImage = page.getByRole("button", { name: /^Remove.*square\.png/ });
    await removeImage.waitFor();
    await type(line);

    await seen(chat).toMatch(/describe this.*final answer/);
    await eventually(async () => [await draft(), await removeImage.count()]).toEqual(["", 0]);
    expect(scene.roots.map(({ messages }) => messages.filter(({ images }) => images).length)).toEqual([1]);
  },
);
