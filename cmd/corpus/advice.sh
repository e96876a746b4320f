#!/usr/bin/env bash
# Follows gpucompat's advice word for word on real stacks that fail on some cluster. For each row of advice.txt it
# installs the stack, carries out what `suggest --for` prints, imports the stack's GPU modules, and then
# holds the result against the gate. It needs uv, micromamba, each row's Python as python3.N, and the package indexes.
#
#   cmd/corpus/advice.sh WORK_FOLDER [NAME...]
set -euo pipefail

rows=$(dirname "$(realpath "$0")")/advice.txt
work=$(realpath "$1")
shift

# install_stack makes ./env, or the project's files, and sets $input to what is scanned.
install_stack() {
  case $kind in
  pip)
    "python$python" -m venv env && env/bin/pip install -q --no-compile "${packages[@]}"
    input=./env
    ;;
  uv-pip)
    uv venv -q -p "python$python" env && uv pip install -q -p env "${packages[@]}"
    [ -z "$later" ] || uv pip install -q -p env "$later"
    input=./env
    ;;
  requirements | frozen)
    printf '%s\n' "${packages[@]}" >requirements.txt
    if [ "$kind" = frozen ]; then
      uv pip compile -q --no-annotate --no-header -p "python$python" requirements.txt -o frozen.txt
      mv frozen.txt requirements.txt
    fi
    echo "$python" >.python-version
    uv venv -q -p "python$python" env && uv pip install -q -p env -r requirements.txt
    input=requirements.txt
    ;;
  uv)
    uv init -q --bare --name app -p "python$python" && echo "$python" >.python-version
    uv add -q "${packages[@]}"
    input=uv.lock
    ;;
  conda)
    CONDA_OVERRIDE_CUDA=12.9 micromamba create -y -p "$PWD/env" -c conda-forge "python=$python" "${packages[@]}" || return
    input=./env
    ;;
  esac
}

# follow_advice fails unless the advice promises that every cluster then runs.
follow_advice() {
  if [ "$input" != requirements.txt ]; then
    gpucompat suggest --for "$input" "${flags[@]}" | tee advice.sh && bash -e advice.sh || return
    [ "$kind" != uv ] || uv sync -q
    return
  fi

  gpucompat suggest --for "$input" "${flags[@]}" -o requirements | tee advice.txt || return
  local names
  names=$({
    grep -oP '^\w[-\w.]*' advice.txt
    grep -oP 'remove the lines for \K[^;.]*' advice.txt | tr -d , | tr ' ' '\n'
  } | paste -sd'|')
  grep -viP "^($names)(\$|[^-\\w])" requirements.txt >kept.txt || true
  cat kept.txt advice.txt >requirements.txt
  uv pip install -q -p env -r requirements.txt
}

# import_modules also follows the advice that is about the job and not about packages.
import_modules() {
  export VIRTUAL_ENV=$PWD/env
  local folders
  folders=$(cat advice.* | grep -oP 'add \K\S+(?= to LD_LIBRARY_PATH)' | head -1 || true)
  [ -z "$folders" ] || flags+=(--setenv "LD_LIBRARY_PATH=$folders")
  LD_LIBRARY_PATH=${folders//\$VIRTUAL_ENV/$VIRTUAL_ENV} env/bin/python -c "$imports"
}

try_row() {
  # Each row has caches of its own, which go with its folder. All together would fill a small disk.
  export UV_PROJECT_ENVIRONMENT=$PWD/env UV_CACHE_DIR=$PWD/cache PIP_CACHE_DIR=$PWD/cache/pip PIP_NO_COMPILE=0 PIP_QUIET=1
  install_stack || return
  if gpucompat check "$input" "${flags[@]}" -q >/dev/null; then
    echo "it does not fail"
    return 1
  fi
  follow_advice && import_modules && gpucompat check "$input" "${flags[@]}" -q
}

failures=0
while IFS='|' read -r head words options imports; do
  read -r name kind python <<<"$head"
  if [[ -z $name || $name == \#* ]] || [[ $# -gt 0 && " $* " != *" $name "* ]]; then
    continue
  fi
  IFS=';' read -r words later <<<"$words"
  read -ra packages <<<"$words"
  later=${later// /}
  read -ra flags <<<"$options"
  imports=${imports# }

  mkdir -p "$work/$name"
  if (cd "$work/$name" && try_row) </dev/null >"$work/$name.log" 2>&1; then
    echo "$name: runs, as advised"
  else
    echo "$name: FAILED; see $work/$name.log"
    failures=$((failures + 1))
  fi
  rm -rf "${work:?}/$name"
done <"$rows"
[ "$failures" = 0 ]
