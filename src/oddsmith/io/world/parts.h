// The sections of a storyworld file, and what their readers share.
#pragma once

#include "oddsmith/io/toml_value.h"
#include "oddsmith/story/world.h"

namespace oddsmith::io::world_parts {

// Constants, variables, bags, actors and definitions. The verbs must have their names already.
void read_state(story::World& world, const TomlValue& root);
void declare_definition(story::World& world, const TomlValue& entry);
// Once everything has its name.
void check_definitions(story::World& world, const std::vector<TomlValue>& entries);
void read_verb(story::World& world, const TomlValue& entry, const TomlValue& root);
// Those of the verb that is to come next. `root` may have roles for it to name.
std::vector<story::Role> read_roles(story::World& world, const TomlValue& verb, const TomlValue& root);
// Finds their mistakes, even if no verb names them.
void check_shared_roles(story::World& world, const TomlValue& root);
void read_director(story::World& world, const TomlValue& entry);
void read_context(story::World& world, const TomlValue& entry);

// The entries of a table that may be absent.
std::vector<TomlValue> entries_at(const TomlValue& table, std::string_view key);
std::vector<TomlValue> items_at(const TomlValue& table, std::string_view key);

// A number that fits 32 bits, or an infinity.
double read_number(const TomlValue& value);
// A formula, a number, or true or false.
story::Rule read_rule(story::World& world, const TomlValue& value, const formula::Scope& scope,
                      formula::Sort wanted = formula::amount_sort);
story::Source source_of(const TomlValue& value);

// Of a key that may be absent.
std::optional<story::Rule> rule_at(story::World& world, const TomlValue& table, std::string_view key,
                                   const formula::Scope& scope = {},
                                   formula::Sort wanted = formula::amount_sort);
std::optional<story::Rule> condition_at(story::World& world, const TomlValue& table, std::string_view key,
                                        const formula::Scope& scope = {});
std::optional<story::Rule> filter_at(story::World& world, const TomlValue& table, std::string_view key,
                                     const formula::Scope& scope);
std::vector<story::Effect> effects_at(story::World& world, const TomlValue& table, std::string_view key,
                                      const formula::Scope& scope = {});
std::optional<story::Sentence> text_at(story::World& world, const TomlValue& table,
                                       const formula::Scope& scope);

// `choose` and `temperature`.
void read_chooser(story::World& world, const TomlValue& table, story::Chooser& chooser);
int read_verb_name(const story::World& world, const TomlValue& value);
// Adds a name that formulas can use, which must be nobody else's.
int declare(story::World& world, Names& names, const TomlValue& entry, const std::string& name);

int read_name(const Names& names, std::string_view kind, const TomlValue& value, std::string_view name);

}  // namespace oddsmith::io::world_parts
