name: jtl-analyze
description: Evaluate JMeter results against gates and a baseline, and write the step summary
inputs:
  results:
    description: The result file, or an archive of the result files of one test
    required: true
  gates:
    description: The rules, one on each line
    default: ""
  baseline:
    description: The summary.json or result file to compare with
    default: ""
  output-directory:
    description: The directory of the reports, analysis/ and comparison/
    default: perf-report
runs:
  using: composite
  steps:
    # Inputs pass through the environment, so that the shell does not interpret them.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/src/action/run"'
      env:
        RESULTS: ${{ inputs.results }}
        GATES: ${{ inputs.gates }}
        BASELINE: ${{ inputs.baseline }}
        OUTPUT_DIRECTORY: ${{ inputs.output-directory }}
