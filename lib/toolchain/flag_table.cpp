#include "toolchain/flag_table.h"

#include <array>

namespace wrongcode {
namespace flag_is {

constexpr uint32_t Pass = Joined | Optimising;
constexpr uint32_t Valued = Separate | Joined;

struct FlagGroup {
  uint32_t properties;
  std::string_view spellings;
};

constexpr auto Groups = std::to_array<FlagGroup>({
    // Levels and tuning
    {Joined | Level | Optimising, "-O --optimize"},
    {Level | Optimising | Relaxing | Linked, "-Ofast"},
    {Separate | Joined | Optimising | NamingNoFile, "-mllvm --param"},
    // Passes
    {Pass,
     "-fbranch-count-reg -fcaller-saves -fcode-hoisting "
     "-fcombine-stack-adjustments -fcompare-elim -fcprop-registers -fcrossjumping -fcse- -fdbg-cnt -fdce "
     "-fdefer-pop -fdevirtualize -fdisable-ipa- -fdisable-rtl- -fdisable-tree- -fdse -fearly-inlining "
     "-fenable-ipa- -fenable-rtl- -fenable-tree- -fexpensive-optimizations -fext-dce -ffat-lto-objects "
     "-fforward-propagate -fgcse -fgraphite -fguess-branch-probability -fhoist-adjacent-loads "
     "-fif-conversion -findirect-inlining -finline -fipa- -fisolate-erroneous-paths- -fivopts "
     "-flate-combine-instructions -floop- -flra-remat -flto -fmove-loop- -foptimize- -fpartial-inlining "
     "-fpeel- -fpeephole -fpredictive-commoning -fprefetch-loop-arrays -freorder- -frerun-cse-after-loop "
     "-fsched -fshrink-wrap -fsimd-cost-model -fslp-vectorize -fsplit-loops -fsplit-paths "
     "-fsplit-wide-types -fssa- -fstore-merging -fstrict-aliasing -fthread-jumps -ftree- -funroll "
     "-funswitch- -fvect-cost-model -fvectorize -fversion-loops"},
    {Pass | Promising, "-fallow-store-data-races -fwhole-program"},
    {Optimising, "-free"},
    {Pass | Linked, "-floop-parallelize-all -ftree-parallelize-loops"},
    {Pass | Linked | Uncacheable, "-fprofile-use"},
    // Arithmetic
    {Pass | Relaxing,
     "-fapprox-func -fassociative-math -fcomplex-arithmetic -fcx-fortran-rules -fcx-limited-range "
     "-ffinite-math-only -freciprocal-math -mlow-precision- -mrecip"},
    {Pass | Relaxing | Linked,
     "-fdenormal-fp-math -ffast-math -ffp-model -funsafe-math-optimizations -fveclib -mdaz-ftz -mveclibabi"},
    {Pass | Relaxing | Contraction, "-ffp-contract"},
    {Optimising | Tightening | Contraction | DisablingAssumption, "-ffp-contract=off"},
    {Optimising | Tightening,
     "-fcomplex-arithmetic=full -fhonor-infinities -fhonor-nans -fmath-errno -fsigned-zeros "
     "-ftrapping-math -mrecip=none"},
    {Optimising | Tightening | Linked, "-fdenormal-fp-math=ieee -ffp-model=precise -fveclib=none"},
    // These change no value, so a project that gives them keeps them
    {Optimising | Relaxing | TurningOff, "-fno-math-errno -fno-trapping-math"},
    // These say what the program means, so its reference has them too
    {Tightening | DisablingAssumption,
     "-ffp-exception-behavior=maytrap -ffp-exception-behavior=strict -ffp-model=strict -frounding-math "
     "-fsignaling-nans"},
    {Relaxing, "-fexcess-precision=fast"},
    {Tightening, "-fexcess-precision=standard"},
    {DisablingAssumption,
     "-fno-delete-null-pointer-checks -fno-finite-loops -fno-lifetime-dse -fno-merge-constants "
     "-fno-strict-overflow -fwrapv"},
    {Optimising | TurningOff | DisablingAssumption, "-fno-strict-aliasing"},
    // The language, the ABI, hardening and diagnostics
    {Joined | Ordinary,
     "-fPIC -fPIE -falign- -fasynchronous-unwind-tables -fcf-protection -fcolor-diagnostics -fcommon "
     "-fconstexpr- "
     "-fcoroutines -fdata-sections -fdebug-prefix-map -fdiagnostics- -fexceptions -ffile-prefix-map "
     "-ffunction-sections "
     "-fmacro-prefix-map -fmessage-length -fno-builtin -fno-common -fno-exceptions -fno-omit-frame-pointer "
     "-fno-pic -fno-pie "
     "-fno-plt -fno-rtti -fno-stack-protector -fomit-frame-pointer -fopenmp -fpic -fpie -frtti -fsigned-char "
     "-fstack-clash-protection -fstack-protector -fstack-reuse -ftemplate- -funsigned-char -funwind-tables "
     "-fvisibility"},
    // These restore a default
    {Joined | Ordinary, "-fbuiltin -fdelete-null-pointer-checks -flifetime-dse -fmerge-constants "
                        "-fno-rounding-math -fno-signaling-nans "
                        "-fno-wrapv -fplt -fstrict-overflow"},
    // Fortran
    {Pass | OfFortran, "-ffrontend-loop-interchange -ffrontend-optimize -finline-arg-packing "
                       "-finline-matmul-limit -fstack-arrays"},
    {Pass | OfFortran | Promising, "-faggressive-function-elimination"},
    {Optimising | OfFortran | Tightening, "-fprotect-parens"},
    {Joined | OfFortran | Ordinary,
     "-fallow-argument-mismatch -fallow-invalid-boz -fbackslash -fbacktrace -fbounds-check -fcheck= "
     "-fdefault-double-8 -fdefault-integer-8 -fdefault-real-8 "
     "-ffixed-form -ffixed-line-length -ffpe-summary= -ffree-form -ffree-line-length- -fimplicit-none "
     "-fmax-errors= -fmax-stack-var-size= -fno-automatic "
     "-fno-backtrace -fno-range-check -fno-second-underscore -frecursive -funderscoring"},
    {Joined | OfFortran | Promising, "-fcray-pointer -fdec -ff2c -ffpe-trap= -finit- -finteger-4- "
                                     "-fno-realloc-lhs -freal- -fcoarray= -fconvert="},
    {OfFortran | CompileOnly, "-cpp -nocpp"},
    {Valued | OfFortran | CompileOnly | ModulePath | OtherPath, "-J"},
    {Separate | OfFortran | CompileOnly | ModulePath | OtherPath, "-module-dir"},
    {Separate | OfFortran | CompileOnly | Uncacheable, "-fintrinsic-modules-path"},
    // The preprocessor
    {Valued | CompileOnly | HeaderPath, "-I -idirafter -iquote -isystem"},
    {Separate | CompileOnly | HeaderPath,
     "--include-directory --include-directory-after -cxx-isystem -stdlib++-isystem"},
    {Valued | CompileOnly | IncludedFile, "-imacros -include"},
    {Separate | CompileOnly | IncludedFile, "--imacros --include"},
    {Valued | CompileOnly | Macro | NamingNoFile, "-D -U"},
    {Separate | CompileOnly | Macro | NamingNoFile, "--define-macro --undefine-macro"},
    {Separate | CompileOnly | Promising, "-Xclang"},
    {Separate | CompileOnly,
     "--assert --include-prefix --include-with-prefix --include-with-prefix-after "
     "--include-with-prefix-before -A -Xpreprocessor -iapinotes-modules -iframework "
     "-iframeworkwithsysroot -isystem-after -imultiarch -imultilib -include-pch -iprefix -ivfsoverlay "
     "-iwithprefix -iwithprefixbefore -iwithsysroot"},
    {Valued | CompileOnly | OtherPath, "-isysroot"},
    {Joined | CompileOnly, "-Wa, -Wp, -i"},
    {Joined | CompileOnly | NamingNoFile, "-std="},
    {Valued | CompileOnly | NamingNoFile, "-x"},
    {DependencyOutput, "-MD -MG -MMD -MP"},
    {Valued | DependencyOutput, "-MF -MQ -MT"},
    {Joined | DependencyOutput, "-Wp,-MD, -Wp,-MMD,"},
    {Valued | DependencyOutput | Uncacheable, "-MJ"},
    // Warnings
    {Joined | Warning | CompileOnly, "-W -pedantic"},
    {Warning, "-w"},
    // The linker
    {Valued | LinkOnly | LibraryPath, "-L"},
    {Separate | LinkOnly | LibraryPath, "--library-directory"},
    {Joined | LinkOnly | LibraryPath, "--library-path="},
    {Valued | LinkOnly | NamingNoFile, "-l"},
    {Valued | LinkOnly, "-T -z"},
    {Separate | LinkOnly, "--entry --for-linker --force-link -Xlinker -e -u"},
    {Separate | LinkOnly | OtherPath, "-rpath"},
    {Joined | LinkOnly | OtherPath, "-Wl,-rpath, -Wl,-rpath="},
    {Joined | LinkOnly, "--ld-path= -Wl, -fuse-ld= -nostartfiles -nostdlib -rtlib -shared- -static"},
    {LinkOnly, "-no-pie -pie -rdynamic -s"},
    // The driver
    {Valued | NamingOutput, "-o"},
    {Separate | NamingOutput, "--output"},
    {Query, "-### - --version -E -M -MM -S -fsyntax-only"},
    {Joined | Query, "--print- -print-"},
    {Valued | OtherPath | Uncacheable, "-B"},
    {Separate | OtherPath, "--sysroot"},
    {Joined | OtherPath, "--gcc-toolchain="},
    {Joined | NamingNoFile, "-m"},
    {Separate | NamingNoFile, "-meabi -mmlir -mthread-model"},
    {Separate | Uncacheable,
     "--config --serialize-diagnostics --specs -aux-info -dependency-dot -dependency-file "
     "-gen-cdb-fragment-path -module-dependency-dir -serialize-diagnostics -specs -vfsoverlay "
     "-working-directory -wrapper"},
    {Joined | Uncacheable,
     "--coverage -fauto-profile -fcallgraph-info -fdeps- -fmodule -fplugin -fprofile- "
     "-fsave-optimization-record -fstack-usage -ftest-coverage -ftime-trace -gsplit-dwarf -save-temps "
     "-specs="},
    {Separate,
     "--analyzer-output --dump --dumpbase --dumpbase-ext --dumpdir -F -Hd -Hf -Xanalyzer -Xarch_device "
     "-Xarch_host -Xassembler -Xcuda-fatbinary -Xcuda-ptxas -Xf -Xopenmp-target "
     "-arcmt-migrate-report-output -b -ccc-arcmt-migrate -ccc-gcc-name -ccc-install-dir "
     "-ccc-objcmt-migrate -darwin-target-variant -darwin-target-variant-triple -dsym-dir -dumpbase "
     "-dumpbase-ext -dumpdir -fexperimental-openacc-macro-override "
     "-fmodules-user-build-path -gnatO -hlsl-entry -resource-dir -target"},
    // nvcc's, but for those that mean something else to GCC or Clang, as -O, -Werror and -std do
    {Separate | OfNvcc,
     "--Ofast-compile --Werror --compiler-bindir --compiler-options --cudadevrt --cudart --default-stream "
     "--diag-error --diag-suppress --diag-warn --dopt --fmad --ftz --generate-code "
     "--gpu-architecture --gpu-code --jump-table-density --library --linker-options --maxrregcount "
     "--nvlink-options --prec-div --prec-sqrt --ptxas-options --relocatable-device-code --split-compile "
     "--std --threads -Ofc -Xcicc -Xcompiler -Xnvlink -Xptxas -arch -ccbin -code -cudadevrt "
     "-cudart -default-stream -diag-error -diag-suppress -diag-warn -dopt -fmad -ftz -gencode -jtd "
     "-maxrregcount -prec-div -prec-sqrt -rdc -split-compile"},
});

} // namespace flag_is

namespace {

/// The longest that fits. A long option's value may follow an equals sign.
const FlagRow *findFlagRow(std::string_view word) {
  const auto table = flagTable();
  for (std::string_view start = word; !start.empty();) {
    const auto after = std::ranges::upper_bound(table, start, {}, &FlagRow::spelling);
    if (after == table.begin())
      break;
    const FlagRow &row = *std::prev(after);
    const size_t length = row.spelling.size();
    if (word.starts_with(row.spelling) &&
        (word.size() == length || (row.properties & flag_is::Joined) != 0 ||
         ((row.properties & flag_is::Separate) != 0 && word[length] == '=')))
      return &row;
    const auto shared = std::ranges::mismatch(start, row.spelling).in1 - start.begin();
    start = start.substr(0, std::min(static_cast<size_t>(shared), length - 1));
  }
  return nullptr;
}

uint32_t propertiesOfFlag(std::string_view word) {
  constexpr std::string_view negation = "-fno-";
  if (const FlagRow *row = findFlagRow(word))
    return row->properties;
  const FlagRow *positive =
      word.starts_with(negation) ? findFlagRow("-f" + std::string(word.substr(negation.size()))) : nullptr;
  if (positive == nullptr || (positive->properties & flag_is::Optimising) == 0)
    return 0;
  const uint32_t kept = positive->properties & (flag_is::Optimising | flag_is::Contraction | flag_is::Linked);
  if ((positive->properties & flag_is::Tightening) != 0)
    return kept | flag_is::Relaxing;
  return kept | flag_is::TurningOff |
         ((positive->properties & flag_is::Relaxing) != 0 ? uint32_t{flag_is::Tightening} : 0U);
}

} // namespace

std::span<const FlagRow> flagTable() {
  static const std::vector<FlagRow> table = [] {
    std::vector<FlagRow> rows;
    for (const flag_is::FlagGroup &group : flag_is::Groups)
      for (const std::string_view spelling : split(group.spellings, ' '))
        rows.push_back({spelling, group.properties});
    std::ranges::sort(rows, {}, &FlagRow::spelling);
    return rows;
  }();
  return table;
}

bool hasProperty(std::string_view word, uint32_t properties) {
  return (propertiesOfFlag(word) & properties) != 0;
}

bool takesNextWord(std::string_view word) {
  const FlagRow *row = findFlagRow(word);
  return row != nullptr && row->spelling == word && (row->properties & flag_is::Separate) != 0;
}

size_t valueOffset(const Flag &flag) {
  const FlagRow *row = flag.size() == 1 ? findFlagRow(flag[0]) : nullptr;
  if (row == nullptr)
    return 0;
  const bool hasEqualsSign = (row->properties & flag_is::Joined) == 0 || row->spelling.starts_with("--");
  const size_t length = row->spelling.size();
  return length + (hasEqualsSign && flag[0][length] == '=' ? 1 : 0);
}

} // namespace wrongcode
