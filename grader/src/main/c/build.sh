#!/bin/sh
# Compiles the supervisor into the directory $1. Where that cannot be done, the grader uses its plain-Java runner.
set -eu
case "$(uname -s) $(uname -m)" in
"Linux x86_64") architecture=amd64 ;;
"Linux aarch64") architecture=aarch64 ;;
*) architecture= ;;
esac
compiler=${CC:-cc}
if [ -z "$architecture" ] || ! command -v "$compiler" >/dev/null; then
    echo "warning: the supervisor needs Linux on x86-64 or AArch64, and a C compiler; building without it" >&2
    exit 0
fi
mkdir -p "$1"
output=$1/supervisor-$architecture
sources=$(dirname "$0")
if [ -f "$output" ] && [ -z "$(find "$sources" -newer "$output")" ]; then
    exit 0
fi
compile() {
    "$compiler" -std=gnu11 -O2 -Wall -Wextra -Wshadow -s "$@" -o "$output" "$sources"/*.c
}
# A static program runs under any C library, but not every system can link one.
if ! compile -static 2>/dev/null && ! compile; then
    rm -f "$output"
    echo "warning: the supervisor does not compile here; building without it, so programs will run without a sandbox" >&2
fi
