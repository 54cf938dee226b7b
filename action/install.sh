#!/usr/bin/env bash
# Installs DSH and this plugin in a new folder, which becomes the step's output `tools`.
set -euo pipefail

plugin=$(cd "$(dirname "$0")/.." && pwd)
tools=$(mktemp -d "$RUNNER_TEMP/ultracode.XXXXXX")
export DSH_HOME=$tools/home
# In the checkout, the change under review could configure pip and npm.
cd "$tools"

if [[ $DSH_RELEASE == /* ]]; then
  dsh=$DSH_RELEASE
else
  python3 -m pip install --quiet --only-binary=:all: --no-deps --target wheel "deepseek-harness-runtime-bin==$DSH_RELEASE"
  dsh=$(echo "$tools"/wheel/*/runtime/deepseek-harness-sdk-runtime-*64)
fi
printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$dsh" >dsh
chmod +x dsh

# DSH installs plugins with pnpm. The review itself runs with the job's own Node.
if ! command -v pnpm >/dev/null; then
  npm install --silent --prefix "$tools" node@24.24.0 pnpm@11.29.1
  PATH=$tools/node_modules/.bin:$PATH
fi
./dsh plugin --profile headless add "$tools/$(npm pack --silent --ignore-scripts "$plugin")"
if [[ -n $MAX_COST ]]; then
  node -p 'JSON.stringify([{ id: "ultracode", config: { maxRunCost: process.env.MAX_COST } }])' \
    >"$DSH_HOME/profiles/headless/cordis.patch.yml"
fi

# On Linux DSH runs no command without bubblewrap. Only a machine that GitHub throws away is changed for it.
has_sandbox() { [[ $OSTYPE != linux* ]] || bwrap --ro-bind / / true 2>/dev/null; }
if ! has_sandbox && [[ ${RUNNER_ENVIRONMENT:-} == github-hosted ]]; then
  # Ubuntu keeps bubblewrap from making the namespaces that it needs.
  sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap &&
    sudo sysctl -qew kernel.apparmor_restrict_unprivileged_userns=0 || true
fi
has_sandbox || echo "::warning title=No sandbox::bubblewrap does not work here, so the review's agents can read the code but run nothing."

echo "tools=$tools" >>"$GITHUB_OUTPUT"
