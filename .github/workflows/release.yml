name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    # Deno compiles for every platform here, and only macOS can sign for both of its own.
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task release --import-map install/jsr.json --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          if-no-files-found: error

  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, platform: linux-x64, package: linux-x64 }
          - { os: ubuntu-22.04-arm, platform: linux-arm64, package: linux-arm64 }
          - { os: macos-15-intel, platform: macos-x64, package: darwin-x64 }
          - { os: macos-latest, platform: macos-arm64, package: darwin-arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        # Naming the shell makes a failure inside a pipeline fail the step.
        shell: bash
    env:
      PLATFORM: ${{ matrix.platform }}
      PACKAGE: ${{ matrix.package }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The doctor starts the installed hooks, and fails unless they refuse its sample command.
      - name: Install this platform's archive into a scratch home
        run: |
          home=$(mktemp -d)
          env -i HOME="$home" PATH=/usr/bin:/bin sh install.sh . --harness codex --trust 2>&1 | tee install.log
          grep -F -- "-$PLATFORM.tar.gz" install.log
          env -i HOME="$home" PATH=/usr/bin:/bin "$home/.local/bin/belay" doctor --harness codex
          if [ "$RUNNER_OS" = macOS ]; then codesign --verify --strict "$home/.local/share/belay/bin/belay"; fi
      - name: Install the npm packages into another
        run: |
          home=$(mktemp -d)
          version=${GITHUB_REF_NAME#v}
          env -i HOME="$home" PATH="$PATH" npx --offline --yes \
            --package "./belay-hooks-$version.tgz" --package "./belay-hooks-$PACKAGE-$version.tgz" \
            belay install --harness codex --trust
          rm -rf "$home/.npm"
          env -i HOME="$home" PATH=/usr/bin:/bin "$home/.local/bin/belay" doctor --harness codex

  publish-on-github:
    needs: start
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*

  publish-on-npm:
    needs: publish-on-github
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The package that users name comes last, so that it never lacks an executable. A second run skips what is there.
      - env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "\${NPM_TOKEN}"
          version=${GITHUB_REF_NAME#v}
          for file in ./belay-hooks-{linux,darwin}-*.tgz "./belay-hooks-$version.tgz"; do
            name=$(tar -xzOf "$file" package/package.json | jq -r .name)
            [ -n "$(npm view "$name@$version" version 2>/dev/null)" ] || npm publish "$file" --access public --provenance
          done
