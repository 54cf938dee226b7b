/** What the review's agents answer with. The schemas ask for little, since a rejected answer costs another request. */
import type { Verdict } from "./candidates.ts";

/** The JSON Schema of an answer whose only property, `name`, is a list of `Item`. */
export interface ListSchema<Item> {
  readonly name: string;
  readonly schema: Readonly<Record<string, unknown>>;
  /** Never set. It only carries the type that the schema describes. */
  readonly item?: Item;
}

export interface FinderItem {
  readonly file?: string | null;
  readonly line?: number | string | null;
  readonly severity?: string;
  readonly claim: string;
  readonly evidence?: string;
}

interface RefuterItem {
  readonly id: string;
  readonly verdict: Verdict;
  readonly evidence?: string;
}

function listSchema<Item>(name: string, items: object): ListSchema<Item> {
  return {
    name,
    schema: { type: "object", properties: { [name]: { type: "array", items } }, required: [name] },
  };
}

export const FINDINGS = listSchema<FinderItem>("findings", {
  type: "object",
  properties: {
    file: { type: ["string", "null"] },
    line: { type: ["integer", "string", "null"] },
    severity: { type: "string", description: "critical, high, medium or low" },
    claim: { type: "string" },
    evidence: { type: "string" },
  },
  required: ["claim"],
});

export const verdictsSchema = (ids: readonly string[]): ListSchema<RefuterItem> =>
  listSchema("verdicts", {
    type: "object",
    properties: {
      id: { type: "string", enum: ids },
      verdict: { type: "string", enum: ["confirmed", "refuted", "unchecked"] },
      evidence: { type: "string" },
    },
    required: ["id", "verdict"],
  });

export const GAPS = listSchema<string>("gaps", { type: "string" });
