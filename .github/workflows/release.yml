# A tag such as v0.2.0 makes a draft release, with a wheel and a bare program for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Hold the tag to the crate's version
        if: github.ref_type == 'tag'
        run: grep -F "version = \"${GITHUB_REF_NAME#v}\"" <(head -n 5 Cargo.toml)
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          args: --out dist
          # On Linux it builds in a container with an old glibc, so that the program runs on older systems too.
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          simtest init --no-render "$RUNNER_TEMP/project"
          cd "$RUNNER_TEMP/project" && simtest run --no-render
      # action.yml looks for these names.
      - name: Pack the program
        run: |
          mkdir archives
          python -m zipfile -e dist/*.whl wheel
          cp LICENSE-* wheel/*.data/scripts/
          chmod +x wheel/*.data/scripts/simtest*
          tar -czf "archives/simtest-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C wheel/*.data/scripts .
          cp dist/*.whl archives/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: archives

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum simtest-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --notes "See CHANGELOG.md." simtest-* SHA256SUMS
