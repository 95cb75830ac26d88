time-limit: 1s
memory-limit: 256MiB
solutions:
  - {name: matching, path: ../../solver/target/assay-solver.jar, args: [bunny], expect: accepted}
