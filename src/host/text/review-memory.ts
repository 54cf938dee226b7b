/** What a person is told about the memory of earlier reviews, in both languages. */
import type { Language } from "../protocol.ts";

interface Problem {
  readonly path: string;
  readonly why: "conflict" | "damaged" | "laterVersion" | "unreadable";
  readonly message: string;
}

const en = {
  unusable({ path, why, message }: Problem): string {
    const [state, remedy] = {
      conflict: ["has a merge conflict", "Keep one side whole, or delete it to start a new one"],
      damaged: ["is damaged", "Delete it to start a new one"],
      laterVersion: ["was written by a later version of the plugin", "Update the plugin, or delete it"],
      unreadable: [`cannot be read (${message})`, "Make it readable, or delete it"],
    }[why];
    return `The memory of earlier reviews ${state}, so everything is read again and no earlier finding is listed. The file is left as it is. ${remedy}: ${path}`;
  },
  missing: (path: string): string =>
    `The memory of earlier reviews is missing, so everything is read again and no earlier finding is listed. A new one is started: ${path}`,
  notSaved: (error: string): string =>
    `The review could not be remembered (see runsDir), so Resume or the next review may read it all again: ${error}`,
  outside: (count: number): string =>
    `${count} open ${count === 1 ? "finding of an earlier review is" : "findings of earlier reviews are"} outside this review's scope, and not listed.`,
};

const zh: typeof en = {
  unusable({ path, why, message }) {
    const [state, remedy] = {
      conflict: ["有合并冲突", "请完整保留其中一方，或删除它以重新开始记录"],
      damaged: ["已损坏", "删除它即可重新开始记录"],
      laterVersion: ["由更新版本的插件写入", "请升级插件，或删除它"],
      unreadable: [`无法读取（${message}）`, "请让它可读，或删除它"],
    }[why];
    return `以往审查的记录${state}，因此全部重新阅读，也不会列出以往的发现。该文件保持原样。${remedy}：${path}`;
  },
  missing: (path) => `以往审查的记录不见了，因此全部重新阅读，也不会列出以往的发现。将重新开始记录：${path}`,
  notSaved: (error) =>
    `未能保存本次审查的记录（请检查 runsDir），继续运行或下次审查时可能需要全部重读：${error}`,
  outside: (count) => `以往审查还有 ${count} 项未解决的发现不在本次范围内，未予列出。`,
};

export const MEMORY_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
