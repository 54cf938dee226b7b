/** The fixed limits on a workflow script, and the errors that name them. docs/reference/scripts.md lists the same figures. */

export const SCRIPT_LIMITS = {
  /** The size of one script or agent definition. */
  sourceBytes: 2 ** 20,
  memoryMb: 256,
  /** The CPU time that a script may use without waiting for an agent or a timer. */
  computeMs: 5_000,
  /** The CPU time for compiling a schema, or for checking one result against it. */
  schemaMs: 3_000,
  /** Items in one call of `parallel` or `pipeline`. It is DSH's own limit. */
  items: 4_096,
  /** The return value as JSON. */
  valueChars: 16_000_000,
  /** The prompts and options of all the agents that have been asked for and have not ended. */
  pendingChars: 64_000_000,
  /** Calls of `agent` after a limit of the run has refused one, and calls that the host rejects. More mean a loop that cannot end. */
  callsAfterRefusal: 1_000,
  nestedCalls: 10_000,
  /** Calls of `workflow.exec`. No allowance counts them, since they cost no request. */
  commands: 1_000,
  /** Timers that are set one after another while no agent is at work. */
  idleTimers: 10_000,
  phases: 100,
} as const;

export const NO_NODE =
  "A workflow script has no Node.js, modules, files or network, and no timer but setTimeout. Let an agent do that work.";

export const SCRIPT_ERRORS = {
  compute: `The script computed for ${SCRIPT_LIMITS.computeMs / 1000} seconds without waiting for an agent, which is the limit. Look for an endless loop.`,
  memory: `The script ran out of memory. Its limit is ${SCRIPT_LIMITS.memoryMb} MB.`,
  pendingChars: `The agents that are waiting to run have over ${SCRIPT_LIMITS.pendingChars} characters of prompts.`,
  afterRefusal: `The script asked for ${SCRIPT_LIMITS.callsAfterRefusal} more agents after the run had reached a limit.`,
  stuck:
    "The script can never finish: it waits for a promise that nothing will settle, and no agent is at work.",
} as const;
