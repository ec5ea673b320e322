// A story's formulas, each with what becomes of its value.
#pragma once

#include <functional>

#include "oddsmith/story/story.h"

namespace oddsmith::story {

struct Usage {
  enum class As { plain, condition, weight, assignment };

  Rule& rule;
  As as = As::plain;
  const Variable* variable = nullptr;  // the one assigned to
};

using UsageVisitor = std::function<void(const Usage&)>;

// Not of its options' effects.
void for_each_usage(Role& role, const UsageVisitor& visitor);
void for_each_usage(Chooser& chooser, const UsageVisitor& visitor);
void for_each_usage(Scene& scene, const UsageVisitor& visitor);
void for_each_usage(Variable& variable, const UsageVisitor& visitor);
void for_each_usage(World& world, std::vector<Effect>& effects, const UsageVisitor& visitor);
void for_each_usage(Story& story, const UsageVisitor& visitor);
void for_each_usage_and_measure(Story& story, const UsageVisitor& visitor);

}  // namespace oddsmith::story
