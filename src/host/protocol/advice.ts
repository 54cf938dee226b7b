/** What a person can do about an incomplete run, in both languages. Receipts and the page say the same. */

export const ADVICE = {
  key: { en: "Check the API key in DSH's settings first.", zh: "请先在 DSH 的设置中检查 API 密钥。" },
  balance: { en: "Top up your balance with the provider first.", zh: "请先为模型服务的账户充值。" },
  wait: {
    en: "The trouble is at the provider. Wait a while first.",
    zh: "问题出在模型服务一方，请稍等片刻。",
  },
  childModel: {
    en: "Choose another model for agents in Ultracode's settings first.",
    zh: "请先在 Ultracode 的设置中为 Agent 另选一个模型。",
  },
  allowance: {
    en: "Resume gets a new allowance. Ultracode's settings can raise it.",
    zh: "继续时会获得新的额度，也可在 Ultracode 的设置中调高。",
  },
  tooSmall: {
    en: "This limit left no room for an agent's first request. Raise it in Ultracode's settings first.",
    zh: "这项上限不够 Agent 发出第一个请求，请先在 Ultracode 的设置中调高。",
  },
  limit: { en: "Ultracode's settings can raise this limit.", zh: "可在 Ultracode 的设置中调高这项上限。" },
  silence: {
    en: "If the work is just slow, allow a longer silence in Ultracode's settings.",
    zh: "如果只是任务较慢，可在 Ultracode 的设置中延长静默时间。",
  },
  smaller: {
    en: "If it happens again, ask for the work in smaller parts.",
    zh: "如果再次出现，请把任务拆得更小。",
  },
  blocked: { en: "Check your hooks and your other plugins first.", zh: "请先检查你的钩子和其他插件。" },
  heldBack: {
    en: "The limit was not spent in full: what is left would not have covered the next requests and the final answers.",
    zh: "额度并未全部用完：剩余部分不足以支付接下来的请求和最后的回答。",
  },
  correctScript: {
    en: "Unchanged, the script would end the same way. Correct it and run it again; finished results are reused.",
    zh: "脚本不作修改，结果仍会相同。请修正后重新运行，已完成的结果会被复用。",
  },
  fixAgain: {
    en: "To try again, send /ultracode-run fix with the problem's id and a hint, or with --depth ultra.",
    zh: "如需重试，请发送 /ultracode-run fix，并附上问题的 id 和提示，或加上 --depth ultra。",
  },
  askAgain: {
    en: "Ask for the rest in a new message, which gets a new allowance.",
    zh: "请发送新消息要求完成其余部分，新消息会获得新的额度。",
  },
} as const;

export type Advice = keyof typeof ADVICE;

/** The step that gets an incomplete run further. With `answer`, a resume has only the root's answer left to get. */
export type NextStep = "resume" | "answer" | "correctScript" | "fixAgain" | "askAgain";
