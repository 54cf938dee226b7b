/** What scripted requests cost, worked out apart from the plugin, and the parts that run into a limit. */

/** Dollars per million tokens, from DeepSeek's price list. */
const FLASH = { cached: 0.006, fresh: 0.3, output: 1.2 };
const PRO = { cached: 0.044, fresh: 1.32, output: 3.96 };

/** A model with no price counts at Pro's. */
export function dollarsOf(requests) {
  const each = requests.map(({ model, usage }) => {
    const price = model.includes("flash") ? FLASH : PRO;
    return usage ? usage.cached * price.cached + usage.fresh * price.fresh + usage.output * price.output : 0;
  });
  return each.reduce((sum, amount) => sum + amount, 0) / 1e6;
}

export const isLastStep = ({ last }) => last.includes("this is your last step");

/** A request late in a session of 400,000 tokens. */
export const longSession = (step = 0) => ({ cached: 400_000 + 3_000 * step, fresh: 3_000, output: 300 });

/** A member that takes `step` after step, until it is told to hand back what it has. */
export const tireless =
  (calls, usage = longSession) =>
  (request) => ({
    ...(isLastStep(request) ? { text: `result of ${request.who}.` } : { calls }),
    usage: usage(request.step),
  });
