#include "oddsmith/story/quicktest.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/story/vector/pie_programs.h"

namespace oddsmith::story {
namespace {

bool has_a_choice(const Role& role) {
  return role.options.size() > 1 ||
         std::ranges::any_of(role.options, [](const Option& option) { return option.among || option.when; });
}

std::vector<RoleRef> all_roles(const World& world) {
  std::vector<RoleRef> roles;
  if (world.director.as_role) roles.push_back({start_verb});
  for (int verb = 0; verb < world.names.verbs.size(); ++verb) {
    for (int role = 0; role < std::ssize(world.verbs[verb].roles); ++role) roles.push_back({verb, role});
  }
  return roles;
}

std::vector<RoleRef> named_roles(const World& world, const std::string& name) {
  std::vector<RoleRef> named;
  std::vector<std::string> known;
  for (const RoleRef role : all_roles(world)) {
    known.push_back(world.role_name(role.verb, role.in(world)));
    if (name == known.back() || (role.verb != start_verb && name == world.names.verbs[role.verb]))
      named.push_back(role);
  }
  if (!named.empty()) return named;
  // A role's own name stands for it in every verb that has it.
  named = all_roles(world);
  std::erase_if(named, [&](RoleRef role) { return role.in(world).name != name; });
  if (named.empty()) throw Error(unknown_name("role", name, known));
  return named;
}

// The first variable or history call in --given that names `self`.
std::optional<Expr> given_term_of_self(const Story& story) {
  std::optional<Expr> found;
  const auto look = [&found](const Expr& node) {
    if (!found && std::ranges::count(node.args, Expr::of_actor(who::self)) > 0 &&
        (node.kind == Kind::variable || formula::is_history(node.kind)))
      found = node;
  };
  for (const Effect& effect : story.opening.given) {
    look(effect.variable);
    formula::visit(effect.value.tree, look);
  }
  return found;
}

}  // namespace

std::string misleading_self(const Story& story, const std::vector<RoleRef>& roles) {
  const World& world = story.world;
  const std::optional<Expr> term = given_term_of_self(story);
  if (!term || world.cast_size() == 1) return "";
  const auto written_for = [&](int actor) {
    Expr other = *term;
    for (Expr& index : other.args) {
      // Nobody means a pair of one actor, so the other party takes the place that is left.
      const int other_party = actor == who::object ? who::subject : who::object;
      if (index.kind == Kind::actor)
        index.id = index.id == who::self ? actor : index.id == actor ? other_party : index.id;
    }
    return formula::term_text(other, world.names);
  };
  for (const RoleRef role : roles) {
    const std::optional<int> reactor = sole_actor(role.in(world).who.tree);
    if (reactor == who::subject) continue;
    return fmt::format(
        "in --given: 'self' would be the event's subject, not the reactor of {}. Write {}, or {} for the "
        "subject",
        world.role_name(role.verb, role.in(world)),
        reactor ? written_for(*reactor) + " for the reactor" : "the name of each actor who may react",
        written_for(who::subject));
  }
  return "";
}

std::vector<RoleRef> roles_to_test(const Story& story, const std::vector<std::string>& names) {
  const World& world = story.world;
  if (!story.theoretical && !story.opening.verb && !world.director.as_role)
    throw Error("the context has no verb to react to; name one with --from");
  const auto is_elsewhere = [&](RoleRef role) {
    return !story.theoretical && role.verb != story.opening.verb.value_or(start_verb);
  };
  std::vector<RoleRef> roles;
  for (const std::string& name : names) {
    for (const RoleRef role : named_roles(world, name)) {
      if (is_elsewhere(role))
        throw Error("the context starts at {}, so it never tries '{}'; {}",
                    story.opening.verb ? "'" + world.names.verbs[*story.opening.verb] + "'" : "the director",
                    name,
                    role.verb == start_verb ? "leave out --context and --from"
                                            : "add --from " + world.names.verbs[role.verb]);
      roles.push_back(role);
    }
  }
  if (!names.empty()) return roles;
  roles = all_roles(world);
  std::erase_if(roles, [&](RoleRef role) { return is_elsewhere(role) || !has_a_choice(role.in(world)); });
  return roles;
}

std::vector<RoleTally> quicktest(const Story& story, const std::vector<RoleRef>& roles, bool with_pins,
                                 std::uint64_t seed, parallel::Range samples,
                                 const parallel::Control& control) {
  if (samples.begin % simd::stream_block != 0)
    throw Error("sample {} does not begin a block of {}", samples.begin, simd::stream_block);
  const vector::Layout layout(story);
  const vector::AttemptSearch search(story, layout);
  std::vector<RoleTally> tallies;
  for (const RoleRef role : roles) {
    if (control.cancelled()) break;
    parallel::Control role_control = control;
    if (control.progress) {
      role_control.progress = [&](std::uint64_t claimed, std::uint64_t total) {
        control.progress(tallies.size() * total + claimed, roles.size() * total);
      };
    }
    const std::vector<Pin> pins = with_pins ? pins_of(story, role) : std::vector<Pin>();
    const vector::PiePrograms programs(story, layout, search, role, vector::pinned_pies(pins),
                                       samples.size());
    tallies.push_back(programs.run(RoleTally(story.world, role, pins.size()), seed, samples, role_control));
  }
  return tallies;
}

}  // namespace oddsmith::story
