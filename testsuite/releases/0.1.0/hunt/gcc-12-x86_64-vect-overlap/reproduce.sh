#!/bin/sh
# Exits with 1 if the fault shows, with 0 if it does not, and with 2 if it cannot tell.
cd "$(dirname "$0")" || exit 2
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
cp -- reduced.c "$scratch" && cd "$scratch" || exit 2
observe() {
  {
    timeout 10 sh -c "$2" >/dev/null
    echo "exit status $?"
  } >"$1.txt" 2>/dev/null
}
gcc-12 -O0 -ffp-contract=off reduced.c -lm -o good || exit 2
observe good ./good
gcc-12 -O3 reduced.c -lm -o bad || exit 2
observe bad ./bad
echo "Expected:" && cat good.txt
echo "Actual:" && cat bad.txt
grep -q 'exit status 0$' good.txt || exit 2
cmp -s good.txt bad.txt && echo "The results agree." && exit 0
grep -q 'exit status 134$' bad.txt || { echo "It fails in another way than was seen." && exit 2; }
echo "The fault shows."
exit 1
