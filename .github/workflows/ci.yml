name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo test --workspace --locked

  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95 --profile minimal
      - run: .ci/run
      - run: .ci/install --debug
      - uses: actions/upload-artifact@v4
        with:
          name: package-vscode
          path: editors/vscode/lootsmith.vsix
      - uses: actions/upload-artifact@v4
        with:
          name: package-npm
          path: target/bindings/lootsmith-*.tgz

  binaries:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was built with, or a newer one. The container holds that at 2.35,
          # whatever the runner has.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "buildpack-deps:jammy" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo install --locked --path crates/lootsmith-cli --target "$TARGET" --root staged
      - run: |
          cp LICENSE-* README.md staged/bin
          cd staged/bin
          name=../lootsmith-$GITHUB_REF_NAME-$TARGET
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$name.zip" ./*; else tar -czf "$name.tar.gz" ./*; fi
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.target }}
          path: staged/lootsmith-*
      - run: bindings/build c
      - uses: actions/upload-artifact@v4
        with:
          name: package-c-${{ matrix.target }}
          path: target/bindings/lootsmith-c-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.target }}
          path: target/bindings/native

  dotnet:
    needs: binaries
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v5
        with:
          pattern: native-*
          merge-multiple: true
          path: target/bindings/native
      - run: rustup toolchain install 1.95 --profile minimal
      - run: LOOTSMITH_KEEP_NATIVE=1 bindings/build dotnet
      - uses: actions/upload-artifact@v4
        with:
          name: package-dotnet
          path: |
            target/bindings/Lootsmith.*.nupkg
            target/bindings/lootsmith-unity-*.tar.gz

  release:
    needs: [test, everything, binaries, dotnet]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
