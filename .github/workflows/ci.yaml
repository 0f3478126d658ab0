name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          # Tests read the released manifests from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Allow the user namespaces that isolate the node
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Load the bridge filter, which a node in a user namespace cannot load itself
        run: sudo modprobe br_netfilter
      - name: Run every check, as root for the node tests
        run: sudo --preserve-env env "PATH=$PATH" bash .ci/run
