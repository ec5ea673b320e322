// Crawford's quicktest: how often one role takes each of its options, with each term pinned in turn.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/pies.h"

namespace oddsmith::story {

// The roles named "verb/role" or "verb"; with no names, every role that has a choice to make. A story that is
// not theoretical has only the roles of its first event. Throws Error for any other name.
std::vector<RoleRef> roles_to_test(const Story& story, const std::vector<std::string>& names);

// In --given, `self` is the subject, though in a role's formulas it is the reactor. Says what to write if
// they differ for one of these roles; else empty.
std::string misleading_self(const Story& story, const std::vector<RoleRef>& roles);

// `samples` must begin at a multiple of simd::stream_block. If cancelled, the last role has fewer samples and
// later ones are missing.
std::vector<RoleTally> quicktest(const Story& story, const std::vector<RoleRef>& roles, bool with_pins,
                                 std::uint64_t seed, parallel::Range samples,
                                 const parallel::Control& control = {});

}  // namespace oddsmith::story
