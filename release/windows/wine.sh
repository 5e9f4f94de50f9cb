#!/usr/bin/env bash
# Runs a Windows program under Debian 12's Wine, as a Chinese user whose name has a space in it:
#     release/windows/wine.sh PROGRAM [ARGUMENTS]
# The first run makes build/wine. All below makes up for what Wine lacks and Windows has.
set -euo pipefail
work=$(realpath -m "$(dirname "$0")/../../build/wine")
export WINEPREFIX=$work/prefix WINEDEBUG=${WINEDEBUG:--all} KMP_AFFINITY=disabled
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=;_wmi.pyd=;ucrtbase,mscms=n,b'
export USER='张 三' HOME=$work/home LOCPATH=$work
unset PYTHONPATH PYTHONUTF8

# stand_in NAME EXPORTS C_SOURCE
stand_in() {
  printf 'EXPORTS\n%s\n' "$2" >"$work/$1.def"
  x86_64-w64-mingw32-gcc -shared -o "$system/$1.dll" "$work/$1.def" -x c - <<<"$3"
}

if [ ! -e "$work/ready" ]; then
  mkdir -p "$HOME"
  localedef -i zh_CN -f UTF-8 "$work/zh_CN.UTF-8"
  env LC_ALL=zh_CN.UTF-8 winecfg -v win10
  wineserver -w
  system=$WINEPREFIX/drive_c/windows/system32
  micromamba create -qy -p "$work/parts" --platform win-64 -c conda-forge icu ucrt
  cp "$work"/parts/Library/bin/{icudt[0-9]*,icuuc[0-9]*,ucrtbase}.dll "$system"
  # Windows' own ICU has no version in its names.
  icu=$(basename "$system"/icuuc[0-9]*.dll .dll)
  names=$(x86_64-w64-mingw32-objdump -p "$system/$icu.dll" | grep -oiP '\] \Kucnv_\w+' | sort -u)
  stand_in icuuc "$(for name in $names; do echo "${name%_*} = $icu.$name"; done)" ''
  stand_in bcryptprimitives 'ProcessPrng = advapi32.SystemFunction036' ''
  colours=(OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile)
  stand_in mscms "$(printf '%s = fail\n' "${colours[@]}")" 'void *fail(void) { return 0; }'
  touch "$work/ready"
fi
# Python cannot start under this Wine if its output is a file.
env LC_ALL=zh_CN.UTF-8 wine "$@" 2>&1 </dev/null | cat
