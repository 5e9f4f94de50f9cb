# Builds each installer on its own system, installs it, and does the main job with it.
# A tag such as v0.2.0 also drafts a release. docs/releases.md has the rest.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      offline:
        description: Put the Chinese encoder into the packages
        type: boolean

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # gensim is compiled here, so this is the oldest Linux that the package runs on.
          - { system: linux, runner: ubuntu-22.04, megabytes: 450 }
          - { system: windows, runner: windows-latest, megabytes: 350 }
          - { system: macos, runner: macos-latest, megabytes: 450 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Get what a usual Linux desktop has
        if: matrix.system == 'linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb fonts-noto-cjk libegl1 libgl1 libxkbcommon-x11-0 \
            libxcb-randr0 libxcb-render0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0
      - name: Get NSIS
        if: matrix.system == 'windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"

      - name: Build
        run: python run.py package ${{ matrix.system }} ${{ inputs.offline && '--encoder' || '' }}
      - name: Check the size
        if: ${{ !inputs.offline }}
        run: test "$(cat dist/* | wc -c)" -lt ${{ matrix.megabytes }}000000

      - name: Unpack it and do the main job
        if: matrix.system == 'linux'
        run: |
          mkdir ~/"my programs"
          tar -xf dist/*.tar.zst -C ~/"my programs"
          app=~/"my programs/Kinner"
          python="$app/kinner-runtime/bin/python$(cat .python-version)"
          xvfb-run "$python" -I release/trial.py "$app/kinner" screenshots
      - name: Install it, do the main job and uninstall it
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\Kinner"
          Start-Process -Wait (Get-Item dist\*-setup.exe).FullName /S
          & "$app\kinner-runtime\python.exe" -I release\trial.py "$app\kinner-runtime\bin\kinner.exe" screenshots
          if ($LASTEXITCODE) { exit 1 }
          Start-Process -Wait "$app\uninstall.exe" /S
          if (Test-Path "$app\kinner-runtime") { exit 1 }
      - name: Copy it from the disk image and do the main job
        if: matrix.system == 'macos'
        run: |
          hdiutil attach dist/*.dmg -mountpoint image
          ditto image/Kinner.app /Applications/Kinner.app
          codesign --verify --strict /Applications/Kinner.app
          programs=/Applications/Kinner.app/Contents/MacOS
          "$programs/python$(cat .python-version)" -I release/trial.py "$programs/kinner" screenshots

      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.system }}
          path: dist/*
          compression-level: 0
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ matrix.system }}
          path: screenshots

  draft:
    if: github.ref_type == 'tag' && github.event_name == 'push'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Kinner-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes Kinner-* SHA256SUMS
