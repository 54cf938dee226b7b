/** The work that is done on one allowance. A run keeps the settings that it began with. */
import { Allowance } from "../budget/allowance.ts";
import { Slots } from "../budget/slots.ts";
import { Throttle } from "../budget/throttle.ts";
import type { Config } from "../config.ts";
import type { RunRow } from "../protocol.ts";
import type { Member } from "./member.ts";

export class Run {
  readonly config: Config;
  readonly slots: Slots;
  readonly throttle: Throttle;
  readonly allowance: Allowance;
  readonly members = new Set<Member>();
  #row: RunRow;

  constructor(row: RunRow, config: Config, onPause: () => void) {
    this.#row = row;
    this.config = config;
    this.slots = new Slots(config.maxConcurrentSubagents);
    this.throttle = new Throttle(onPause);
    this.allowance = new Allowance(config, this.throttle);
  }

  get row(): RunRow {
    return this.#row;
  }

  add(member: Member): void {
    this.members.add(member);
    this.allowance.countStart(member.row.kind, 1);
  }

  remove(member: Member): void {
    if (this.members.delete(member)) this.allowance.countStart(member.row.kind, -1);
  }

  setAtWork(atWork: boolean): void {
    const { number, startedAt, maxRunTokens, endedAt } = this.#row;
    const { paused, pausedUntil } = this.throttle;
    if (atWork) this.#row = { number, startedAt, maxRunTokens, ...(paused && { pausedUntil }) };
    else if (endedAt === undefined) this.#row = { number, startedAt, maxRunTokens, endedAt: Date.now() };
  }

  dismiss(): void {
    this.#row = { ...this.#row, dismissed: true };
  }
}
