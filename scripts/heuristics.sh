#!/usr/bin/env bash
# Brings docs/reference/heuristics.md up to date. Each of its `winnable bench ... --format markdown` commands is run,
# and its table replaces the next table on the page. WINNABLE names a program to use instead of a release build.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${WINNABLE:-} ]]; then
  cargo build --release --locked
  WINNABLE=${CARGO_TARGET_DIR:-target}/release/winnable
fi
page=docs/reference/heuristics.md

refreshed() {
  local line words table='' is_old_table=false
  while IFS= read -r line; do
    if [[ $line == 'winnable bench '*'--format markdown'* ]]; then
      echo "$line" >&2
      read -ra words <<<"${line#winnable }"
      table=$("$WINNABLE" "${words[@]}" </dev/null) || return
      table=${table#*$'\n\n'}
      # A row with a ratio of exactly 1 only repeats the first.
      table=$(sed -E '4,${/\| +1 \| +(1 to 1|-) \|$/d;}' <<<"${table%%$'\n\n'*}")
    fi
    if [[ $line != '|'* ]]; then
      is_old_table=false
    elif [[ -n $table ]]; then
      printf '%s\n' "$table"
      table='' is_old_table=true
    fi
    $is_old_table || printf '%s\n' "$line"
  done <"$page"
}

text=$(refreshed)
printf '%s\n' "$text" >"$page"
