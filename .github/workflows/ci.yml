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

  system:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, shell: cmd }
          - { os: macos-latest, shell: bash }
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # One of these tests runs npm start.
      - run: npm test
      # The browser tests use the runner's own Chrome.
      - run: npm run compat
        if: ${{ !cancelled() }}
