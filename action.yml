name: dsh-ultracode review
description: Review a change with DeepSeek Harness, and fail the job on serious findings.

inputs:
  api-key:
    description: The DeepSeek API key, from a secret.
    required: true
  fail-on:
    description: The lowest severity that fails the job (critical, high, medium or low). If it is empty, no finding does.
    default: high
  base:
    description: The ref to compare with. By default it is the pull request's target branch.
    default: ""
  args:
    description: Further options and words for the review, such as `--depth ultra --path src`.
    default: ""
  out:
    description: The folder for the reports. By default it is outside the checkout.
    default: ""
  artifact-name:
    description: The name of the artifact that keeps the reports. If it is empty, none is uploaded.
    default: ultracode-review
  max-cost:
    description: The most that the review may cost, as the setting maxRunCost takes it, such as `$2`.
    default: ""
  dsh:
    description: The release of DSH to install from PyPI, or the absolute path of an installed `dsh`.
    default: 0.2.1-rc.2

outputs:
  out:
    description: The folder that holds the reports.
    value: ${{ steps.review.outputs.out }}

runs:
  using: composite
  steps:
    - name: Refuse a fork's code
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/refuse-fork.mjs"

    - name: Install DSH and the plugin
      id: install
      shell: bash
      env:
        DSH_RELEASE: ${{ inputs.dsh }}
        MAX_COST: ${{ inputs.max-cost }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    - name: Review
      id: review
      shell: bash
      env:
        DEEPSEEK_API_KEY: ${{ inputs.api-key }}
        TOOLS: ${{ steps.install.outputs.tools }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASE: ${{ inputs.base }}
        ARGS: ${{ inputs.args }}
        OUT: ${{ inputs.out }}
      run: exec bash "$GITHUB_ACTION_PATH/action/review.sh"

    - name: Keep the reports
      if: ${{ always() && steps.review.outputs.out != '' && inputs.artifact-name != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        # The folder may hold files of the project's too.
        path: |
          ${{ steps.review.outputs.out }}/report.md
          ${{ steps.review.outputs.out }}/report.json
          ${{ steps.review.outputs.out }}/review.sarif
          ${{ steps.review.outputs.out }}/gl-code-quality.json
          ${{ steps.review.outputs.out }}/comment.md
        include-hidden-files: true
        if-no-files-found: ignore
