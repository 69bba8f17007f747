# An example for a fork of LLVM: copy it there, and set the variable LANEFUZZ_REPOSITORY.
# It builds both sides of a pull request, and puts the review in the job's summary.
name: Review a patch with lanefuzz

on:
  pull_request:
    paths: [llvm/lib/**]

permissions:
  contents: read

jobs:
  review:
    if: vars.LANEFUZZ_REPOSITORY != ''
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 300
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.LANEFUZZ_REPOSITORY }}
          path: lanefuzz
      - uses: actions/cache@v6
        with:
          path: /tmp/ccache
          key: review-${{ github.sha }}
          restore-keys: review-
      - name: Build lanefuzz
        run: lanefuzz/scripts/setup lanefuzz
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: baseline
      - uses: actions/checkout@v7
        with:
          path: patched
      - name: Build both sides
        run: |
          for side in baseline patched; do
            CCACHE_BASEDIR="$PWD/$side" && export CCACHE_BASEDIR
            cmake -S "$side/llvm" -B "$side/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
              -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
              -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_CCACHE_BUILD=ON -DLLVM_TARGETS_TO_BUILD='AMDGPU;NVPTX'
            ninja -C "$side/build" opt llc llvm-mc
          done
      - name: Review
        run: lanefuzz/scripts/run fuzz --toolchain patched/build --baseline baseline/build --time 5m --out review
      - name: Show the review
        if: always()
        run: cat review/review.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: review-${{ github.run_attempt }}
          path: review
