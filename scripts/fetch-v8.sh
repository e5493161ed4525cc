#!/bin/sh
# Installs V8 and the C libraries into a prefix, and describes them to pkg-config.
# usage: fetch-v8.sh PREFIX PACKAGE...
set -eu
prefix=$1
shift

"$(dirname "$0")/conda-install.sh" "$prefix" "$@"

# The package is wanted for its library alone.
rm -f "$prefix/bin/node"

# A folder of our own, so that the prefix's other .pc files do not shadow the system's.
# simdutf follows libnode, whose own version of it must keep precedence there.
mkdir -p "$prefix/pkgconfig"
cat >"$prefix/pkgconfig/nodus-v8.pc" <<PC
prefix=$(printf %s "$prefix" | sed 's/ /\\ /g')

Name: nodus-v8
Description: V8 with ICU, and the C libraries that nodus links
Version: 14.6
Cflags: -isystem \${prefix}/include/node -isystem \${prefix}/include
Libs: -L\${prefix}/lib -l:libnode.so.147 -lsimdutf -Wl,-rpath,\${prefix}/lib
PC
