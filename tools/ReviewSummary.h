// `review.md`: what a patch changes, breaks and fixes, for a pull request.

#ifndef LANEFUZZ_TOOLS_REVIEWSUMMARY_H
#define LANEFUZZ_TOOLS_REVIEWSUMMARY_H

#include "campaign/Campaign.h"

namespace lanefuzz {

/// `problem` is why the review does not count, or empty.
std::string writeReview(const CampaignResult &result, llvm::StringRef problem,
                        bool strict);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_REVIEWSUMMARY_H
