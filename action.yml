name: simtest
description: Runs headless regression tests of game physics and rendering, and keeps their report
branding: {icon: box, color: blue}

inputs:
  args:
    description: What follows `simtest run`, such as paths and `--physics`, quoted as for bash
    default: ""
  working-directory:
    description: The folder that holds `scenarios`
    default: .
  artifact:
    description: The name of the artifact that gets the report and the waiting goldens. Each job of a matrix needs its own
    default: simtest-out
  run:
    description: "`false` only puts `simtest` on the path, for later steps"
    default: "true"

runs:
  using: composite
  steps:
    - name: Download the release
      id: release
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: |
        mkdir -p "$RUNNER_TEMP/simtest/bin"
        echo "$RUNNER_TEMP/simtest/bin" >>"$GITHUB_PATH"
        cd "$RUNNER_TEMP/simtest"
        archive=simtest-$RUNNER_OS-$RUNNER_ARCH.tar.gz
        if [[ $REF == v* ]] && gh release download "$REF" --repo "$REPOSITORY" --pattern "$archive" --clobber; then
          tar -xzf "$archive" -C bin
        else
          cd "$GITHUB_ACTION_PATH"
          source=$(find Cargo.toml Cargo.lock src shaders -type f | sort | xargs cat | git hash-object --stdin)
          echo "source=$source" >>"$GITHUB_OUTPUT"
        fi
    - if: steps.release.outputs.source
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/simtest
        key: simtest-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.source }}
    - name: Build it, where there is no release
      id: build
      if: steps.release.outputs.source && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # From a copy, since Cargo refuses a package that lies inside a workspace and is no member of it.
      run: |
        cp -R "$GITHUB_ACTION_PATH" "$RUNNER_TEMP/simtest-source"
        cargo install --locked --path "$RUNNER_TEMP/simtest-source" --root "$RUNNER_TEMP/simtest"
    # At once, since a job whose scenarios fail would save nothing at its end.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/simtest
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Install lavapipe
      if: runner.os == 'Linux'
      shell: bash
      run: |
        compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null && exit
        as_root=()
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends mesa-vulkan-drivers
    - name: Run the scenarios
      id: scenarios
      if: inputs.run != 'false'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
      # xargs takes quotes as a shell does, but expands nothing.
      run: |
        words=()
        xargs printf '%s\0' <<<"$ARGS" >"$RUNNER_TEMP/simtest-args"
        while IFS= read -rd '' word; do [[ -z $word ]] || words+=("$word"); done <"$RUNNER_TEMP/simtest-args"
        simtest run --out simtest-out --annotations --markdown "$GITHUB_STEP_SUMMARY" --junit simtest-out/junit.xml "${words[@]}"
    # An artifact takes no path with `:`, `?` or the like, which a scenario's name may have.
    - name: Pack the output
      id: pack
      if: ${{ !cancelled() && steps.scenarios.outcome != 'skipped' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: tar -c -f - -C simtest-out . >"$RUNNER_TEMP/simtest-out.tar"
    - if: ${{ !cancelled() && steps.pack.outcome == 'success' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/simtest-out.tar
        overwrite: true
