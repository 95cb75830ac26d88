# Stops pull requests that make the solvers slower. assay-bench.yaml says what is built and timed.
name: gate
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - uses: ./
        with:
          args: gate
          token: ${{ github.token }}
