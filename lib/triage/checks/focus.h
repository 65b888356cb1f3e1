// Fortran runs some 200 times as long under the monitor, so a long test is only monitored where it goes wrong.
#pragma once

#include "triage/check_context.h"

namespace wrongcode {

bool mayNeedFocus(const CheckContext &program);

/// Sets `CheckContext::focus`, unless the whole run is cheap enough to follow, or these sources cannot stand for it.
void focusOn(CheckContext &program, const std::vector<size_t> &guiltySources);

} // namespace wrongcode
