# Builds and runs wrongcode without root:
#   micromamba create -f environment.yml && micromamba run -n wrongcode scripts/quickstart
name: wrongcode
channels:
  - conda-forge
  - nodefaults
dependencies:
  # To build it
  - gcc=14
  - gxx=14
  - binutils
  - cmake>=3.25
  - ninja
  - cli11
  - fmt
  - libboost-headers>=1.81
  - nlohmann_json
  - spdlog>=1.14
  - xxhash
  - clangdev=21.1.8
  - llvmdev=21.1.8
  - libxml2-devel
  - zlib
  # For its checks
  - compiler-rt=21.1.8
  - llvm-openmp=21
  - gfortran=14
  - valgrind
  # For AArch64 and SVE
  - gxx_impl_linux-aarch64=14
  - qemu-execve-aarch64
