# What `./assay gate` builds and times: all benchmarks of the solver. docs/gate.md describes this file.
gate:
  modules: [bench]
  only: ["*.{Bunny,Dots,Parse}Benchmark.*"]
