# Copy into .gitlab-ci.yml, or include it. See docs/ci.md.
variables:
  # What to test: kernels or manifests, and the matrix.
  RUN: project.kernel.json --flags=-O2 --flags=-O3
  BASELINE: wrongcode-baseline.json
  WRONGCODE_CACHE_DIR: $CI_PROJECT_DIR/.wrongcode-cache

wrongcode-shard:
  # An image with wrongcode, the compilers, and what the project needs to build.
  image: $WRONGCODE_IMAGE
  parallel: 3
  cache:
    key: wrongcode-$CI_NODE_INDEX
    paths: [.wrongcode-cache]
    when: always
  script:
    # The merge decides. A shard only fails if it leaves no report.
    - wrongcode run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shard-$CI_NODE_INDEX.json" $RUN || test -s "shard-$CI_NODE_INDEX.json"
  artifacts:
    paths: [shard-*.json]
    expire_in: 1 day

wrongcode:
  image: $WRONGCODE_IMAGE
  needs: [wrongcode-shard]
  script:
    - status=0
    - wrongcode merge shard-*.json --baseline "$BASELINE" --json wrongcode.json || status=$?
    - wrongcode report wrongcode.json --format junit -o wrongcode.xml
    - wrongcode report wrongcode.json --format html -o wrongcode.html
    - if [ "$status" = 1 ]; then wrongcode explain wrongcode.json --time 900 || true; fi
    - exit "$status"
  artifacts:
    when: always
    paths: [wrongcode.json, wrongcode.html, wrongcode-explain]
    reports:
      junit: wrongcode.xml
