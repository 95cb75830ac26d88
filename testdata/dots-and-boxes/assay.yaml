time-limit: 2s
memory-limit: 512MiB
solutions:
  - {name: matching, path: ../../solver/target/assay-solver.jar, args: [dots], expect: accepted}
  - {name: frontier, path: ../../solver/target/assay-solver.jar, args: [dots, --algorithm, frontier], expect: accepted}
