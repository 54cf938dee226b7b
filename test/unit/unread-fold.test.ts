import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ownMessage } from "../../src/host/harness/messages.ts";
import { unreadFold } from "../../src/host/log/unread-fold.ts";

const inserted = (message) => ({ type: "agent/inbox/spliced", data: { inserted: [message] } });

function runRecord(root) {
  const text = JSON.stringify([{ type: "run", root, run: { number: 1 }, members: [] }]);
  const sections = [{ name: "run-records-2", text }];
  return inserted(ownMessage({ header: { version: 4 } }, "records", "", { form: "snapshot", sections }));
}

const send = fc.record({ from: fc.constantFrom("person", "member", "stranger") });
const onMessage = fc.record({ does: fc.constantFrom("read", "read", "point"), index: fc.nat() });
const action = fc.oneof(
  { arbitrary: send, weight: 4 },
  { arbitrary: onMessage, weight: 3 },
  { arbitrary: fc.constantFrom("run", "run", "fork", "spawn"), weight: 1 },
);

test("the fold keeps every message that can be delivered again, and a root's log keeps none of a person's", () => {
  const property = fc.property(fc.array(action, { maxLength: 60, size: "max" }), (actions) => {
    let state = unreadFold.init();
    // Hosts store a state as JSON and go on from it.
    const log = (event) => (state = JSON.parse(JSON.stringify(unreadFold.apply(state, event))));
    /** Every message that was never read, deleted or not, which is what a fold with no bound would hold. */
    let unread = [];
    let [root, isChild, hasRun, anyRun] = [0, false, false, false];
    for (const [number, step] of actions.entries()) {
      if (step === "spawn") {
        [unread, isChild] = [[], true];
        log({ type: "subagent/descriptor", data: {} });
      } else if (step === "fork" && !isChild) [root, hasRun] = [root + 1, false];
      else if (step === "run" && !isChild) {
        hasRun = anyRun = true;
        log(runRecord(`root${root}`));
      } else if (step.from) {
        const sender = step.from === "member" && (hasRun || isChild) ? `member of ${root}` : "stranger";
        const source =
          step.from === "person" ? { kind: "user" } : { kind: "agent-message", senderSessionId: sender };
        unread.push({ id: `m${number}`, source });
        log(inserted(unread.at(-1)));
      } else if (step.does && unread.length > 0) {
        const index = step.index % unread.length;
        if (step.does === "read") log({ type: "user/message", data: unread.splice(index, 1)[0] });
        else if (unread[index].source.senderSessionId === `member of ${root}`) {
          unread[index] = { ...unread[index], id: `pointer/${unread[index].id}` };
          log(inserted(unread[index]));
        }
      }

      // A member gets back its tasks and its own members' messages. A root gets back only its members' messages.
      const isWanted = ({ source }) => isChild || source.senderSessionId === `member of ${root}`;
      expect(state.messages.filter(isWanted)).toEqual(unread.filter(isWanted));
      const mayStay = ({ source }) => isChild || (anyRun && source.kind !== "user");
      expect(state.messages.filter((message) => !mayStay(message))).toEqual([]);
    }
  });
  return fc.assert(property, { seed: 20270102, numRuns: 500 });
});

test("a fork's first run drops what was kept for the root that it came from", () => {
  const notice = { id: "notice", source: { kind: "subagent-settled", senderSessionId: "member" } };
  const kept = [runRecord("root"), inserted(notice)].reduce(
    (state, event) => unreadFold.apply(state, event),
    unreadFold.init(),
  );

  expect(kept.messages).toEqual([notice]);
  expect(unreadFold.apply(kept, runRecord("fork")).messages).toEqual([]);
});
