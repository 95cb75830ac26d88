name: Assay
description: Grade programs, validate test suites, or stop performance regressions.

inputs:
  args:
    description: >-
      The command and its flags, such as "validate problems --strict". Quotes group words. No shell reads it, so
      variables and wildcards are not expanded.
    required: true
  working-directory:
    description: Where the command runs.
    default: .
  base:
    description: >-
      What a gate compares with, if args has no --base. By default the base of the pull request or of the merge group, or
      the commit before a push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  allow-empty:
    description: If true, pass although nothing could be compared, as for the change that adds the first benchmark.
    default: "false"
  name:
    description: Names the uploaded page and the comment. Give each use in one workflow a name of its own.
    default: assay
  public-cache:
    description: >-
      If true, keep the cache of grade, validate, generate, mutate or stress in a public repository too. Any pull
      request can read it, and it holds solutions, their outputs and generated inputs.
    default: "false"
  token:
    description: A token that may write to pull requests. With one, the action keeps one comment up to date.
    default: ""

outputs:
  exit-code:
    description: Assay's exit code. The action fails unless it is 0.
    value: ${{ steps.run.outputs.exit-code }}
  page:
    description: The path of the HTML report; empty if none was written.
    value: ${{ steps.run.outputs.page }}

# Inputs reach the scripts only as environment variables, so no input is ever read as code.
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.ci/action/locate"
    - id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.home }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        ASSAY_HOME: ${{ steps.locate.outputs.home }}
      run: bash "$GITHUB_ACTION_PATH/.ci/action/install"
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.home }}
    # Builds, traces and stored runs are keyed by content, so the newest cache of any earlier run is of use.
    - id: work
      uses: actions/cache/restore@v5
      with:
        key: assay-work-${{ runner.os }}-${{ runner.arch }}-${{ inputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: assay-work-${{ runner.os }}-${{ runner.arch }}-${{ inputs.name }}-
        path: ${{ runner.temp }}/assay-cache
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ASSAY_HOME: ${{ steps.locate.outputs.home }}
        ASSAY_CACHE: ${{ runner.temp }}/assay-cache
        ASSAY_ARGS: ${{ inputs.args }}
        ASSAY_BASE: ${{ inputs.base }}
        ASSAY_ALLOW_EMPTY: ${{ inputs.allow-empty }}
      run: bash "$GITHUB_ACTION_PATH/.ci/action/run"
    - if: steps.run.outputs.holds-secrets != 'true' || github.event.repository.private || inputs.public-cache == 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.work.outputs.cache-primary-key }}
        path: ${{ runner.temp }}/assay-cache
    - if: steps.run.outputs.page != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.run.outputs.page }}
        overwrite: true
    - if: inputs.token != '' && github.event.pull_request.number
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        ASSAY_NAME: ${{ inputs.name }}
        ASSAY_PULL_REQUEST: ${{ github.event.pull_request.number }}
        ASSAY_SUMMARY: ${{ steps.run.outputs.summary }}
        ASSAY_EXIT_CODE: ${{ steps.run.outputs.exit-code }}
      run: bash "$GITHUB_ACTION_PATH/.ci/action/comment"
    - shell: bash
      env:
        ASSAY_EXIT_CODE: ${{ steps.run.outputs.exit-code }}
      run: exit "$ASSAY_EXIT_CODE"
