# A campaign each night. The job fails for what is new or back, and when it could not test.
name: Nightly campaign

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read
  # To read the history that an earlier run uploaded.
  actions: read

# Each night builds on the history of the one before.
concurrency: nightly

jobs:
  # A job of its own, since the container lacks `gh`.
  find-history:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      run: ${{ steps.find.outputs.run }}
    steps:
      - name: Find the last run that uploaded a history
        id: find
        env:
          GH_TOKEN: ${{ github.token }}
        # A pull request from a fork can upload an artifact of any name, from a branch of any name.
        run: |
          gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=history&per_page=100" > artifacts.json
          run=$(jq -r '.artifacts
            | map(select((.expired | not)
                and .workflow_run.head_repository_id == .workflow_run.repository_id
                and .workflow_run.head_branch == env.GITHUB_REF_NAME))
            | max_by(.created_at).workflow_run.id // empty' artifacts.json)
          echo "run=$run" >> "$GITHUB_OUTPUT"

  campaign:
    needs: find-history
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 150
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build
        run: scripts/run nightly --version
      - uses: actions/cache/save@v6
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}

      # The history holds the findings' files too.
      - uses: actions/cache/restore@v6
        with:
          path: nightly/history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - name: Restore the history if the cache has lost it
        if: hashFiles('nightly/history.sqlite') == '' && needs.find-history.outputs.run != ''
        uses: actions/download-artifact@v8
        with:
          name: history
          path: nightly
          run-id: ${{ needs.find-history.outputs.run }}
          github-token: ${{ github.token }}
      - name: Replay and fuzz
        run: scripts/run nightly .github/nightly.toml --out nightly
      - uses: actions/cache/save@v6
        if: always() && hashFiles('nightly/history.sqlite') != ''
        with:
          path: nightly/history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: always() && hashFiles('nightly/history.sqlite') != ''
        with:
          name: history
          path: nightly/history.sqlite
          retention-days: 90
          overwrite: true

      - name: Show the summary
        if: always() && hashFiles('nightly/summary.md') != ''
        run: cat nightly/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: report-${{ github.run_attempt }}
          path: nightly
