// Searches that give up soon, and what they find.
#pragma once

#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "oddsmith/routes/reach.h"
#include "tests/ink/reading.h"
#include "tests/story/worlds.h"

namespace oddsmith::routes {

using Status = Finding::Status;

inline Finding find(const threads::Playable& story, const std::string& name,
                    std::uint64_t work = 30'000'000) {
  return reach(story, {.names = {name}, .work = work}).targets.at(0);
}

inline Finding find_in_world(const std::string& text, const std::string& name,
                             const story::Setup& setup = {}) {
  return find(story::story_of(text, setup), name);
}

inline Finding find_in_ink(const std::string& source, const std::string& name = "goal") {
  return find(ink::story_of(source + "\n== goal\nYou are there.\n-> END\n"), name);
}

// The fewest events that reach it, or -1 if none were found.
inline int length_of(const Finding& finding) {
  return finding.status == Status::reached ? static_cast<int>(finding.route.events) : -1;
}

inline void expect_proof(const Finding& finding, Proof::Kind kind) {
  ASSERT_EQ(finding.status, Status::impossible);
  EXPECT_EQ(finding.proof.kind, kind);
}

}  // namespace oddsmith::routes
