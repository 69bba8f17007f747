# Checks each pull request against the expectations of the regression corpus.
name: Replay the corpus

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: replay-${{ github.ref }}
  cancel-in-progress: true

jobs:
  replay:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 45
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build and replay
        run: scripts/run replay corpus --junit replay.xml
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: replay-${{ github.run_attempt }}
          path: replay.xml
