#!/bin/sh
# Installs Belay from a release: verifies the archive against SHA256SUMS, then runs `belay install`.
set -eu

# `deno task release` fills in the address of the release that this script is part of.
published_at=

usage() {
  cat <<'EOF'
Usage: sh install.sh [<source>] [flags for belay install]

The source is a path or a URL: of an archive with SHA256SUMS beside it, or of the folder that holds a release's files.
By default it is the release that this script came from.
EOF
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

platform() {
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    *) fail "Belay has no release for $(uname -s)." ;;
  esac
  # In a shell under Rosetta, uname says x86_64.
  if [ "$system" = macos ] && [ "$(PATH=$PATH:/usr/sbin sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then
    echo macos-arm64
    return
  fi
  case $(uname -m) in
    x86_64 | amd64) echo "$system-x64" ;;
    aarch64 | arm64) echo "$system-arm64" ;;
    *) fail "Belay has no release for $(uname -m)." ;;
  esac
}

# Copies one of the release's files into the work folder.
fetch() {
  case $release in
    http://* | https://*)
      if has curl; then
        curl -fsSL -o "$work/$1" "$release/$1"
      elif has wget; then
        wget -q -O "$work/$1" "$release/$1"
      else
        fail "Downloading needs curl or wget."
      fi
      ;;
    *) cp -- "${release#file://}/$1" "$work/$1" ;;
  esac || fail "Cannot get $release/$1."
}

# Prints "<checksum> <name>" for each archive of the release.
listed() { tr -d '\r*' <"$work/SHA256SUMS" | awk '$2 !~ "/" { print tolower($1), $2 }'; }

checksum() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# Prints where this script came from: its release's address, or else the folder of release files that it is in.
own_release() {
  if [ -n "$published_at" ]; then
    printf '%s\n' "$published_at"
  elif [ -f "$0" ] && [ -f "$(dirname -- "$0")/SHA256SUMS" ]; then
    dirname -- "$0"
  else
    usage >&2
    return 2
  fi
}

# macOS marks what a browser downloads, passes the mark on to what is unpacked from it, and then refuses to run that.
refuse_if_quarantined() {
  has xattr && xattr -p com.apple.quarantine "$1" >/dev/null 2>&1 || return 0
  quoted=$(printf %s "${release#file://}/$archive" | sed "s/'/'\\\\''/g")
  fail "macOS has put $archive in quarantine, as it does with a browser's downloads. Nothing was installed.
If you trust the file, lift that and try again: xattr -d com.apple.quarantine '$quoted'"
}

main() {
  case ${1-} in
    -h | --help) usage && exit 0 ;;
    '' | -*) source=$(own_release) ;;
    *) source=$1 && shift ;;
  esac
  case $source in
    *.tar.gz) release=$(dirname -- "$source") archive=${source##*/} ;;
    *) release=${source%/} archive= ;;
  esac
  has sha256sum || has shasum || fail "Verifying the archive needs sha256sum or shasum."
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM

  fetch SHA256SUMS
  if [ -z "$archive" ]; then
    here=$(platform)
    archive=$(listed | awk -v end="-${here}[.]tar[.]gz\$" '$2 ~ end { print $2; exit }')
    [ -n "$archive" ] || fail "$release/SHA256SUMS lists no archive for $here."
  fi
  expected=$(listed | awk -v name="$archive" '$2 == name { print $1; exit }')
  [ -n "$expected" ] || fail "$release/SHA256SUMS does not list $archive."
  fetch "$archive"
  [ "$(checksum "$work/$archive")" = "$expected" ] ||
    fail "The checksum of $archive differs from that in SHA256SUMS. Nothing was installed."
  echo "Verified the checksum of $archive." >&2

  mkdir "$work/bin"
  tar -xzof "$work/$archive" -C "$work/bin" --strip-components 1 || fail "Cannot unpack $archive."
  refuse_if_quarantined "$work/bin/belay"
  "$work/bin/belay" --version >/dev/null ||
    fail "$archive does not run here. Is it for $(platform), and may programs run in ${TMPDIR:-/tmp}?"
  # Under `curl | sh` the input is this script, and the installer has questions for the user.
  if [ ! -t 0 ] && [ -t 1 ] && (: </dev/tty) 2>/dev/null; then exec </dev/tty; fi
  "$work/bin/belay" install "$@"
}

main "$@"
