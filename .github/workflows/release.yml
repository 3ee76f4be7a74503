name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and checks, and releases nothing

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import vard; print(vard.__version__)')"
      - run: python -m pip install uv
      - run: python packaging/check_wheels.py
      - run: uv build
      - uses: actions/upload-artifact@v4
        with:
          name: download-python
          path: dist/vard-*

  program:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # A Linux program runs only on systems as new as the one that built it.
        system: [ubuntu-22.04, windows-latest, macos-15, macos-15-intel]
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install what the window needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 fonts-dejavu-core
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - run: python packaging/build.py

      - name: Unpack the archive, and use it from a read-only folder
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          chmod -R a-w "$RUNNER_TEMP/vard"
          xvfb-run python packaging/smoke.py --folder build/smoke "$RUNNER_TEMP/vard/vard"

      - name: Use the app from its disk image, which is read-only
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -readonly -nobrowse -mountpoint "$RUNNER_TEMP/image"
          codesign --verify --deep --strict "$RUNNER_TEMP/image/vard.app"
          python packaging/smoke.py --folder build/smoke "$RUNNER_TEMP/image/vard.app/Contents/MacOS/vard"

      - name: Run the setup program, use what it installed, and uninstall
        if: runner.os == 'Windows'
        run: python packaging/check_setup.py (Get-Item dist/*-setup.exe).FullName --folder build/smoke

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: window-${{ matrix.system }}
          path: build/smoke/window.*
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: dist/vard-*
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: [wheels, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: sha256sum vard-* > SHA256SUMS.txt
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "vard ${GITHUB_REF_NAME#v}" --notes "" vard-* SHA256SUMS.txt
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
