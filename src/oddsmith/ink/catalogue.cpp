#include "oddsmith/ink/catalogue.h"

#include "oddsmith/base/error.h"
#include "oddsmith/ink/limits.h"

namespace oddsmith::ink {

ListId Catalogue::add_list(std::string_view name) {
  if (members_.size() == max_list_items) throw Error("it is over the limit of {} lists", max_list_items);
  const int list = lists_.add(name);
  members_.resize(lists_.size());
  return static_cast<ListId>(list);
}

ItemId Catalogue::add_item(ListId list, const std::string& name, std::int32_t value) {
  if (items_.size() == max_list_items) throw Error("it is over the limit of {} list items", max_list_items);
  const auto item = static_cast<ItemId>(items_.size());
  items_.push_back({name, list, value});
  members_[list].push_back(item);
  by_name_[name].push_back(item);
  by_name_[lists_[list] + "." + name].push_back(item);
  by_value_.try_emplace({list, value}, item);
  return item;
}

const std::vector<ItemId>& Catalogue::named(std::string_view name) const {
  static const std::vector<ItemId> none;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? none : found->second;
}

std::optional<ItemId> Catalogue::with_value(ListId list, std::int32_t value) const {
  const auto found = by_value_.find({list, value});
  return found == by_value_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace oddsmith::ink
