// The sections of a storyworld file, and what their readers share.
#pragma once

#include "oddsmith/io/toml_value.h"
#include "oddsmith/story/world.h"

namespace oddsmith::io::world_parts {

// Constants, variables, bags and actors. The verbs must have their names already.
void read_state(story::World& world, const TomlValue& root);
void read_verb(story::World& world, const TomlValue& entry);
void read_context(story::World& world, const TomlValue& entry);

// The entries of a table that may be absent.
std::vector<TomlValue> entries_at(const TomlValue& table, std::string_view key);
std::vector<TomlValue> items_at(const TomlValue& table, std::string_view key);

// A number that fits 32 bits, or an infinity.
double read_number(const TomlValue& value);
// A formula, a number, or true or false.
story::Rule read_rule(story::World& world, const TomlValue& value, const formula::Scope& scope);
int read_name(const Names& names, std::string_view kind, const TomlValue& value, std::string_view name);

}  // namespace oddsmith::io::world_parts
