name: Manifests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run typecheck
      - run: npm test
      - run: npx cdk8s synth --no-check-upgrade
      - name: Fail if dist/ is stale
        run: |
          git add --intent-to-add --force dist
          git diff --exit-code HEAD -- dist || { echo '::error::dist/ is stale: run npm run synth, and commit it'; exit 1; }
