// A story's LIST definitions.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/base/names.h"

namespace oddsmith::ink {

using ItemId = std::uint16_t;
using ListId = std::uint16_t;

class Catalogue {
 public:
  struct Item {
    std::string name;
    ListId list = 0;
    std::int32_t value = 0;
  };

  // Both throw Error past the limit.
  ListId add_list(std::string_view name);
  ItemId add_item(ListId list, const std::string& name, std::int32_t value);

  const Names& lists() const { return lists_; }
  const std::vector<ItemId>& members(ListId list) const { return members_[list]; }
  const Item& operator[](ItemId item) const { return items_[item]; }
  std::size_t size() const { return items_.size(); }
  // Every item that "red" or "colours.red" could mean.
  const std::vector<ItemId>& named(std::string_view name) const;
  // The first that has this value.
  std::optional<ItemId> with_value(ListId list, std::int32_t value) const;

 private:
  Names lists_;
  std::vector<std::vector<ItemId>> members_;
  std::vector<Item> items_;
  std::map<std::string, std::vector<ItemId>, std::less<>> by_name_;
  std::map<std::pair<ListId, std::int32_t>, ItemId> by_value_;
};

}  // namespace oddsmith::ink
