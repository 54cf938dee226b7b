#!/usr/bin/env bash
# Runs the review, and ends with its exit code.
set -euo pipefail

refuse() {
  echo "::error title=Code review::$1"
  exit 1
}
[[ -n $DEEPSEEK_API_KEY ]] || refuse "api-key is empty. GitHub gives no secrets to a pull request from a fork or from Dependabot."
[[ $OUT != *[$'\r\n']* ]] || refuse "out must be one line."

out=${OUT:-$TOOLS/out}
echo "out=$out" >>"$GITHUB_OUTPUT"

# The line is one argument, which no shell reads. The quotes are for the review's own options.
line="/ultracode-run review"
option() { [[ -z $2 ]] || line+=" $1 \"${2//\"/\\\"}\""; }
option --out "$out"
option --fail-on "$FAIL_ON"
option --base "$BASE"
line+=" $ARGS"

export DSH_HOME=$TOOLS/home
exec "$TOOLS/dsh" --profile headless "$line"
