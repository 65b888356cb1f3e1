#!/usr/bin/env bash

runs_a_canonical_family() {
  [ -z "$(find "$1" -type l)" ]
  WRONGCODE=$1/bin/wrongcode
  runs 0 --config aliasing --dry-run
  holds '[.kernels[].kernel] | contains(["kernels/blendv/lane-select.cpp"])'
  runs 0 "$1/share/wrongcode/kernels/blendv" --cc gcc-12 --flags=-O3 --target aarch64 --march armv8.2-a+sve --vector-bits 256 -v
  says 'argmax['
  ! grep -qF "$PROJECT" report.json
}

test_an_installed_tree_can_be_moved() {
  cmake --install "$(dirname "$WRONGCODE")/.." --prefix "$PWD/first" >/dev/null
  mv first "moved here"
  runs_a_canonical_family "$PWD/moved here"
}

test_the_debian_package() {
  cpack -G DEB --config "$(dirname "$WRONGCODE")/../CPackConfig.cmake" -B "$PWD/package" >/dev/null
  dpkg-deb --field package/*.deb Depends | grep -q libxxhash
  dpkg-deb --extract package/*.deb root
  runs_a_canonical_family "$PWD/root/usr"
}
