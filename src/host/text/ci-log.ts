/**
 * Keeps text from commanding the CI runner that reads it. GitHub's obeys a line that begins with `::`, and `##[`
 * anywhere in a line. Azure's obeys `##vso[`, and TeamCity's `##teamcity[`.
 */
export function withoutLogCommands(text: string): string {
  return text.replaceAll(/(?=:)(?<=^[\s\u0085]*:)|(?<=##)(?=(?:vso|teamcity)?\[)/gimu, " ");
}
