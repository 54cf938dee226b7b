// Ends the job if it would run a fork's code with this repository's secrets. A review's checkers run the change's code.
import { readFileSync } from "node:fs";

const { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path, GITHUB_REPOSITORY: repository } = process.env;

if (name === "pull_request_target" || name === "workflow_run") {
  const event = JSON.parse(readFileSync(path, "utf8"));
  // The event names no repository if the fork has been deleted.
  const source =
    name === "workflow_run" ? event.workflow_run?.head_repository : event.pull_request?.head?.repo;
  if (!repository || source?.full_name !== repository) {
    console.log(
      `::error title=Code from a fork::The review runs the change's code, and under ${name} that code could read this repository's secrets. Use the pull_request event, or push the change to a branch of this repository.`,
    );
    process.exitCode = 1;
  }
}
