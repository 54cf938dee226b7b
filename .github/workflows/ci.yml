name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    # Debian packages Chromium itself; Ubuntu only has a snap.
    container:
      image: node:20-bookworm
      # Bubblewrap, which .ci/run installs for DSH's sandbox, has to create namespaces and mount /proc.
      options: --privileged
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
