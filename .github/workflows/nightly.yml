# A campaign each night. The job fails for what is new or back, and when it could not test.
name: Nightly campaign

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night builds on the history of the one before.
concurrency: nightly

jobs:
  campaign:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 150
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build
        run: scripts/run nightly --version
      - uses: actions/cache/save@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}

      # The history holds the findings' files too.
      - uses: actions/cache/restore@v4
        with:
          path: nightly/history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - name: Replay and fuzz
        run: scripts/run nightly .github/nightly.toml --out nightly
      - uses: actions/cache/save@v4
        if: always() && hashFiles('nightly/history.sqlite') != ''
        with:
          path: nightly/history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary
        if: always() && hashFiles('nightly/summary.md') != ''
        run: cat nightly/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report-${{ github.run_attempt }}
          path: nightly
