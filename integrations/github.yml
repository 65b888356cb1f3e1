# Copy to .github/workflows/wrongcode.yml. See docs/ci.md.
name: wrongcode
on: [push, pull_request]

permissions:
  contents: read

env:
  # What to test: kernels or manifests, and the matrix.
  RUN: project.kernel.json --flags=-O2 --flags=-O3
  BASELINE: wrongcode-baseline.json
  WRONGCODE_CACHE_DIR: /tmp/wrongcode-cache

jobs:
  shard:
    runs-on: ubuntu-latest
    # An image with wrongcode, the compilers, and what the project needs to build.
    container: ${{ vars.WRONGCODE_IMAGE }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ${{ env.WRONGCODE_CACHE_DIR }}
          key: wrongcode-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: wrongcode-${{ matrix.shard }}-
      - name: Run one shard
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # The merge decides. A shard only fails if it leaves no report.
        run: |
          read -ra arguments <<<"$RUN"
          wrongcode run --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json" "${arguments[@]}" || test -s "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        with:
          name: wrongcode-shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: shard
    # Also after a shard has failed: a job that is skipped would count as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: ${{ vars.WRONGCODE_IMAGE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: wrongcode-shard-*
          merge-multiple: true
      - name: Merge and report
        shell: bash
        run: |
          status=0
          wrongcode merge shard-*.json --baseline "$BASELINE" --json wrongcode.json || status=$?
          wrongcode report wrongcode.json --format github
          wrongcode report wrongcode.json --format markdown >>"$GITHUB_STEP_SUMMARY"
          wrongcode report wrongcode.json --format sarif -o wrongcode.sarif
          wrongcode report wrongcode.json --format html -o wrongcode.html
          if [ "$status" = 1 ]; then wrongcode explain wrongcode.json --time 900 || true; fi
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: wrongcode-report
          path: |
            wrongcode.json
            wrongcode.sarif
            wrongcode.html
            wrongcode-explain
          overwrite: true
