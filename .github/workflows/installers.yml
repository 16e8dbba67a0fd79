name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: installers-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: Windows, runner: windows-2025 }
          - { system: macOS, runner: macos-15 }
          - { system: Linux, runner: ubuntu-24.04 }
    env:
      ONNXRUNTIME_NODE_INSTALL: skip
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: npm ci
      - run: npm run installers

      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = Join-Path $env:RUNNER_TEMP 'Voicekeep'
          $installer = Start-Process (Get-Item release/*.exe).FullName -ArgumentList '/S', '/currentuser', "/D=$folder" -Wait -PassThru
          if ($installer.ExitCode -ne 0) { throw "The installer ended with $($installer.ExitCode)" }
          "VOICEKEEP_APP=$folder\Voicekeep.exe" >> $env:GITHUB_ENV
      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Voicekeep.app" /Applications/Voicekeep.app
          codesign --verify --deep --strict /Applications/Voicekeep.app
          codesign --display --entitlements - /Applications/Voicekeep.app | grep device.audio-input
          echo VOICEKEEP_APP=/Applications/Voicekeep.app/Contents/MacOS/Voicekeep >> "$GITHUB_ENV"
      - name: Install on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb ./release/*.deb
          echo VOICEKEEP_APP=/opt/Voicekeep/voicekeep >> "$GITHUB_ENV"

      - name: Do the whole loop in the installed app
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24"' || '' }} npm run test:installed

      - uses: actions/upload-artifact@v4
        with:
          name: Voicekeep for ${{ matrix.system }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.deb
            release/*.tar.gz
          compression-level: 0
          if-no-files-found: error
          retention-days: 14
