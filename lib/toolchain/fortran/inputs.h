// What a Fortran compilation may read. Flang writes no list of that, and gfortran only with its preprocessor.
#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

struct FortranInputs {
  Reads reads; ///< Every file that one of its names could mean, but not the source itself.
  Strings usedModules;
};

/// Relative folders are those of `flags`, or of a source whose own path is relative.
FortranInputs fortranInputsOf(const Source &source, const Args &flags);

/// The folder that module files are written to; empty for the current one.
std::string moduleFolderOf(const Args &flags);

/// For each module that the source defines, the files that a compiler may write for it.
std::vector<Strings> moduleFilesOf(const Source &source, const Args &flags);

/// A build's flags as a Fortran compiler of this family takes them.
Args fortranArguments(const Args &flags, Family family);

} // namespace wrongcode
