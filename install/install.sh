#!/bin/sh
# Installs Belay from a release: verifies the archive against SHA256SUMS, then runs `belay install`.
set -eu

usage() {
  cat <<'EOF'
Usage: sh install.sh <source> [flags for belay install]

The source is a path or a URL: of an archive with SHA256SUMS beside it, or of the folder that holds a release's files.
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

main() {
  case ${1-} in
    -h | --help) usage && exit 0 ;;
    '' | -*) usage >&2 && exit 2 ;;
    *.tar.gz) release=$(dirname -- "$1") archive=${1##*/} ;;
    *) release=${1%/} archive= ;;
  esac
  shift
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
  "$work/bin/belay" --version >/dev/null ||
    fail "$archive does not run here. Is it for $(platform), and may programs run in ${TMPDIR:-/tmp}?"
  # Under `curl | sh` the input is this script, and the installer has questions for the user.
  if [ ! -t 0 ] && [ -t 1 ] && (: </dev/tty) 2>/dev/null; then exec </dev/tty; fi
  "$work/bin/belay" install "$@"
}

main "$@"
