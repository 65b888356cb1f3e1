// The HTML page of one finding, which `explain` writes. It has no script.
#pragma once

#include "model/report.h"

namespace wrongcode {

struct Listing {
  std::string title;
  Strings lines;
};

struct ListingPair {
  std::string title;
  Listing good;
  Listing bad;
};

std::string findingPage(const Report &report, const Finding &finding,
                        const std::vector<ListingPair> &listings);

} // namespace wrongcode
