name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install what the checkout needs
        run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build, test (./dev test) and lint
        run: |
          git config --global --add safe.directory "$PWD"
          bash .ci/run

  conda-forge:
    name: Clang ${{ matrix.clang }} from conda-forge
    strategy:
      fail-fast: false
      matrix:
        clang: [21, 22]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      SCYTHE_CLANG_VERSION: ${{ matrix.clang }}
      SCYTHE_TOOLCHAIN: conda
      SCYTHE_CMAKE_ARGS: -DSCYTHE_WERROR=ON
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build and test
        run: ./dev test
