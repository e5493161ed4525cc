#!/bin/bash
# Runs the linters, the type check and the check of imported symbols, installing the tools on first use.
# usage: lint.sh TOOLS_PREFIX
set -euo pipefail
tools=$1

if [ ! -x "$tools/bin/golangci-lint" ]; then
  "$(dirname "$0")/conda-install.sh" "$tools" golangci-lint=2.12.2
fi

echo "== generated files are current"
git diff --exit-code --stat -- '*_gen.go' lib/types/bindings

echo "== the executable takes only V8 from its library"
if nm --dynamic --undefined-only --demangle build/nodus-bare | grep -E ' [Uw] (node::|napi_|node_api_|node_module_|uv_)'; then
  exit 1
fi

echo "== the executable has V8 linked in, or else loads it, and never both"
if nm --dynamic --defined-only --demangle build/nodus-bare | grep 'v8::V8::Initialize' >/dev/null; then
  if ldd build/nodus-bare | grep libnode; then exit 1; fi
fi

echo "== golangci-lint"
# A shared cache would hold findings under the paths of other checkouts.
GOLANGCI_LINT_CACHE="$PWD/build/lint-cache" GOFLAGS=-trimpath "$tools/bin/golangci-lint" run

echo "== Biome"
bin/nodus node_modules/@biomejs/biome/bin/biome ci --error-on-warnings

echo "== tsc"
bin/nodus node_modules/typescript/lib/tsc.js --project .
