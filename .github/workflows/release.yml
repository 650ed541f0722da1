# Tests the source and builds and checks the app on each system. A tag also gets a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on systems as new as the one that built it, so Linux is the oldest on offer.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      DRIFT_SANDBOX_COMPILE: "yes"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"

      - name: Linux
        if: runner.os == 'Linux'
        run: |
          sudo sh -c '. scripts/environment.sh && need_graphics_and xvfb xauth xdotool'
          scripts/test
          scripts/bundle
          xvfb-run --auto-servernum --server-args "-screen 0 1280x720x24" \
            .venv/bin/python -m tests.packaging.check_app dist/*.tar.gz

      - name: macOS
        if: runner.os == 'macOS'
        run: |
          scripts/test
          scripts/bundle
          .venv/bin/python -m tests.packaging.check_app dist/*.tar.gz

      - name: OpenGL for Windows, whose runners have no graphics driver
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v3
      - name: Windows
        if: runner.os == 'Windows'
        shell: bash
        run: |
          scripts/test.cmd --tb=short
          scripts/bundle.cmd
          .venv/Scripts/python -m tests.packaging.check_app dist/*.zip

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft dist/*
        env:
          GH_TOKEN: ${{ github.token }}
