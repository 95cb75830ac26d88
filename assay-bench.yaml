# What `./assay gate --base main` builds and times. docs/gate.md describes this file.
gate:
  build: mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package
  arguments: [--jmh, bench/target/benchmarks.jar]
  only:
    - "*.BunnyBenchmark.game(family=FLIPPED_15, n=100) *"
    - "*.DotsBenchmark.{matching,frontierDp}(family=DRAWN_25, n=80) *"
