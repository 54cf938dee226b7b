/** The evaluation's output. */
import { sum } from "../bench/figures.ts";
import { table } from "../bench/markdown.ts";
import type { Route } from "./routes.ts";
import type { Result, Score } from "./score.ts";

const NAMES: Record<Route, string> = {
  plain: "One plain agent",
  ultra: "`/ultra`",
  review: "`review` and `fix`",
};

export const money = (dollars: number): string => `$${dollars.toFixed(dollars < 1 ? 3 : 2)}`;

export function inWords({ serious, ...marks }: Score): string {
  if (serious !== undefined) return `serious findings: ${serious}`;
  const earned = Object.entries(marks).flatMap(([mark, isEarned]) => (isEarned ? mark : []));
  return earned.join(", ") || "missed";
}

/** Only the cases that every route has finished are compared. */
export function comparison(results: readonly Result[], routes: readonly Route[]): string {
  const rows = Map.groupBy(results, (result) => result.case)
    .values()
    .map((ofCase) => routes.flatMap((route) => ofCase.find((result) => result.route === route) ?? []))
    .filter((row) => row.length === routes.length)
    .toArray();
  if (rows.length === 0) return "No case has been finished by every route, so there is nothing to compare.";
  const totals = routes.map((route) => {
    const own = rows.flat().filter((result) => result.route === route);
    const total = (figure: (result: Result) => number | boolean | undefined): number =>
      sum(own.map((result) => Number(figure(result) ?? 0)));
    const bugs = total(({ score }) => score.serious === undefined);
    return [
      NAMES[route],
      ...(["found", "reproduced", "fixed"] as const).map(
        (mark) => `${total(({ score }) => score[mark])} of ${bugs}`,
      ),
      `${total(({ score }) => score.serious)} in ${own.length - bugs}`,
      money(total(({ dollars }) => dollars)),
      `${Math.round(total(({ seconds }) => seconds))} s`,
      String(total(({ isCut }) => isCut)),
      String(total(({ findings }) => !findings)),
    ];
  });
  const head = [
    "Route",
    "Bugs found",
    "Reproduced",
    "Fixed",
    "Serious findings in clean changes",
    "Cost",
    "Time",
  ];
  const cells = rows.map((row) => [
    row[0]?.case ?? "",
    ...row.map(({ score, dollars }) => `${inWords(score)} (${money(dollars)})`),
  ]);
  return [
    table([...head, "Cut by a limit", "No readable list"], totals),
    table(["Case", ...routes.map((route) => NAMES[route])], cells),
  ].join("\n\n");
}
