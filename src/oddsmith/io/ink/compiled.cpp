#include "oddsmith/io/ink/compiled.h"

#include <charconv>
#include <nlohmann/json.hpp>
#include <ranges>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/limits.h"
#include "oddsmith/ink/operators.h"

namespace oddsmith::io {
namespace {

using ink::Instruction;
using ink::Op;
using ink::Type;
using ink::Value;

class CompiledReader {
 public:
  using Json = nlohmann::ordered_json;

  explicit CompiledReader(std::string file_name) : file_{std::move(file_name)} {}

  ink::Tree read(const Json& story) {
    constexpr int oldest = 18, newest = 21;
    if (const int version = story.at("inkVersion"); version < oldest || version > newest) {
      throw Error(
          file_,
          "it has inkVersion {}, and Oddsmith reads {} to {}; give the .ink source, or compile that again",
          version, oldest, newest);
    }
    if (story.contains("listDefs")) define_lists(story["listDefs"]);
    tree_.sources.push_back({file_, ""});
    outlines_.emplace_back();
    read_container(story.at("root"), ink::Tree::root, "", 0);
    for (const Reference& reference : references_) resolve(reference);
    add_anchors();
    return std::move(tree_);
  }

 private:
  // What paths need of a container.
  struct Outline {
    int parent = ink::Tree::root;
    std::map<std::string, int, std::less<>> named = {};
    std::map<std::size_t, int> anchors = {};  // by the index that each stands before
  };
  struct Reference {
    int container;
    std::size_t index;
    std::string path;
  };

  [[noreturn]] void refuse(int container, const std::string& cause) const {
    const std::string& path = tree_.sources[tree_.containers[container].spot].what;
    throw Error(file_, path.empty() ? cause : fmt::format("at {}: {}", path, cause));
  }

  void define_lists(const Json& lists) {
    for (const auto& list : lists.items()) {
      const ink::ListId id = tree_.catalogue->add_list(list.key());
      for (const auto& item : list.value().items()) tree_.catalogue->add_item(id, item.key(), item.value());
    }
  }

  int add_container(int parent, const Json& json, std::string name, const std::string& path,
                    std::size_t depth) {
    const bool is_named = !name.empty() && !name.starts_with(ink::Tree::return_name);
    const std::uint32_t spot = is_named ? tree_.sources.size() : tree_.containers[parent].spot;
    if (is_named) tree_.sources.push_back({file_, path});
    const int id = tree_.add({.name = name, .spot = spot});
    outlines_.push_back({parent});
    if (!name.empty()) outlines_[parent].named[std::move(name)] = id;
    read_container(json, id, path, depth + 1);
    return id;
  }

  void read_container(const Json& json, int id, const std::string& path, std::size_t depth) {
    if (!json.is_array() || json.empty()) refuse(id, "a container must be a list");
    if (depth > ink::max_container_depth) refuse(ink::Tree::root, "its containers are nested too deeply");
    const auto path_to = [&path](const std::string& part) {
      constexpr std::size_t longest = 200;
      return path.empty() ? part : path.size() > longest ? path : path + "." + part;
    };
    ink::Tree::Container& container = tree_.containers[id];
    for (std::size_t index = 0; index + 1 < json.size(); ++index) {
      const Json& token = json[index];
      if (token.is_array()) {
        const std::string name =
            !token.empty() && token.back().is_object() ? token.back().value("#n", "") : "";
        const int child =
            add_container(id, token, name, path_to(name.empty() ? std::to_string(index) : name), depth);
        tree_.containers[child].label = name;
        container.content.push_back({Op::child, child});
        continue;
      }
      Instruction item = token.is_object()   ? object(token, id)
                         : token.is_string() ? word(token, id)
                                             : number(token, id);
      if (index > 0 && json[index - 1] == "thread") {
        if (item.op != Op::jump) refuse(id, "a thread must begin with a divert");
        item.op = Op::fork;
      }
      item.spot = container.spot;
      container.content.push_back(item);
    }
    if (!json.back().is_object()) return;
    for (const auto& entry : json.back().items()) {
      constexpr int counts_at_start = 4;
      if (entry.key() == "#f") container.counts_at_start = (entry.value().get<int>() & counts_at_start) != 0;
      if (entry.key() == "#f" || entry.key() == "#n") continue;
      const int branch = add_container(id, entry.value(), entry.key(), path_to(entry.key()), depth);
      container.branches.push_back(branch);
      // Names that ink makes up are short or have a dash.
      if (entry.key() != "b" && entry.key() != "s") tree_.containers[branch].label = entry.key();
    }
  }

  Instruction number(const Json& token, int id) const {
    if (token.is_boolean()) return Instruction::pushing(Value::of(token.get<bool>()));
    if (!token.is_number()) refuse(id, "null is no instruction");
    if (token.is_number_float() || std::abs(token.get<double>()) > INT32_MAX + 1.0)
      return Instruction::pushing(
          Value::of(static_cast<float>(std::clamp(token.get<double>(), -3.4e38, 3.4e38))));
    return Instruction::pushing(Value::of(ink::wrapped(token.get<std::int64_t>())));
  }

  Instruction word(const std::string& text, int id) {
    static const std::map<std::string_view, Op> commands = {{"ev", Op::eval_start},
                                                            {"/ev", Op::eval_end},
                                                            {"out", Op::print},
                                                            {"du", Op::duplicate},
                                                            {"pop", Op::pop},
                                                            {"~ret", Op::return_function},
                                                            {"->->", Op::return_tunnel},
                                                            {"str", Op::begin_string},
                                                            {"/str", Op::end_string},
                                                            {"nop", Op::nop},
                                                            {"thread", Op::nop},
                                                            {"choiceCnt", Op::choice_count},
                                                            {"turn", Op::turns},
                                                            {"turns", Op::turns_since},
                                                            {"readc", Op::read_count},
                                                            {"rnd", Op::random},
                                                            {"srnd", Op::seed_random},
                                                            {"visit", Op::visit_index},
                                                            {"seq", Op::shuffle},
                                                            {"done", Op::done},
                                                            {"end", Op::end},
                                                            {"range", Op::list_range},
                                                            {"lrnd", Op::list_random},
                                                            {"#", Op::tag_start},
                                                            {"/#", Op::tag_end},
                                                            {"<>", Op::glue}};
    if (text.starts_with('^') || text == "\n")
      return {Op::text, tree_.heap.string(text == "\n" ? text : text.substr(1)).bits};
    if (const auto command = commands.find(text); command != commands.end()) return {command->second};
    if (const auto op = ink::find_operator(text)) return {Op::operate, static_cast<std::int32_t>(*op)};
    if (text == "void") return Instruction::pushing({Type::nothing});
    // inkjs writes a float that is whole as "2.0f".
    if (!text.ends_with(".0f")) refuse(id, fmt::format("'{:.40}' is no instruction", text));
    return number(parse_number(text.substr(0, text.size() - 1)), id);
  }

  Instruction object(const Json& token, int id) {
    const auto name_in = [&](const char* key) { return tree_.names.add(token[key].get<std::string>()); };
    const auto leading_to = [&](const char* key, Instruction item) {
      references_.push_back({id, tree_.containers[id].content.size(), token[key]});
      return item;
    };
    for (auto [key, op] : {std::pair("->", Op::jump), {"f()", Op::call}, {"->t->", Op::tunnel}}) {
      if (!token.contains(key)) continue;
      if (token.contains("c") && (op != Op::jump || token.contains("var")))
        refuse(id, "only a plain divert can have a condition");
      if (token.contains("var")) return {.op = op, .a = name_in(key), .is_dynamic = true};
      return leading_to(key, {token.contains("c") ? Op::jump_if : op});
    }
    if (token.contains("^->")) return leading_to("^->", Instruction::pushing({Type::target}));
    if (token.contains("*"))
      return leading_to("*", {Op::choice, 0, token.value("flg", ink::choice_flag::once_only)});
    if (token.contains("CNT?")) return leading_to("CNT?", {Op::visit_count});
    if (token.contains("x()")) return {Op::external, name_in("x()"), token.value("exArgs", 0)};
    if (token.contains("^var")) return {Op::ref, name_in("^var")};
    if (token.contains("VAR?")) return {Op::get, name_in("VAR?")};
    if (token.contains("VAR=")) return {token.contains("re") ? Op::set : Op::declare_global, name_in("VAR=")};
    if (token.contains("temp=")) return {token.contains("re") ? Op::set : Op::declare_temp, name_in("temp=")};
    if (token.contains("#")) return {Op::whole_tag, tree_.heap.string(token["#"].get<std::string>()).bits};
    if (!token.contains("list")) refuse(id, "an object is no instruction");
    return Instruction::pushing(list(token, id));
  }

  Value list(const Json& token, int id) {
    std::vector<ink::ItemId> items;
    for (const auto& item : token["list"].items()) {
      const std::vector<ink::ItemId>& named = tree_.catalogue->named(item.key());
      if (named.empty() || item.key().find('.') == std::string::npos)
        refuse(id, fmt::format("no list has the item '{:.80}'", item.key()));
      items.push_back(named[0]);
    }
    if (!items.empty() || !token.contains("origins")) return tree_.heap.list(items);
    for (const Json& origin : token["origins"])
      items.push_back(
          static_cast<ink::ListId>(tree_.catalogue->lists().require(origin.get<std::string>(), "list")));
    return tree_.heap.empty_list(items);
  }

  std::optional<int> step(int from, std::string_view part) {
    if (part == "^") return outlines_[from].parent;
    std::size_t index = 0;
    if (const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
        error != std::errc() || end != part.data() + part.size()) {
      const auto found = outlines_[from].named.find(part);
      return found == outlines_[from].named.end() ? std::nullopt : std::optional(found->second);
    }
    const ink::Tree::Container& container = tree_.containers[from];
    if (index >= container.content.size()) return std::nullopt;
    if (container.content[index].op == Op::child) return container.content[index].a;
    const auto [anchor, is_new] =
        outlines_[from].anchors.try_emplace(index, static_cast<int>(tree_.containers.size()));
    const int id = anchor->second;
    if (is_new) {
      tree_.add({.spot = container.spot, .is_anchor = true});
      outlines_.push_back({from});
    }
    return id;
  }

  void resolve(const Reference& reference) {
    std::string_view path = reference.path;
    // A path from an instruction begins by going up to its container.
    std::optional<int> target = path.starts_with(".^") ? reference.container : ink::Tree::root;
    if (path.starts_with(".^")) path.remove_prefix(std::min<std::size_t>(3, path.size()));
    for (const auto& part : std::views::split(path, '.')) {
      if (target) target = step(*target, {part.begin(), part.end()});
    }
    if (!target) refuse(reference.container, fmt::format("nothing is at the path '{:.200}'", reference.path));
    tree_.containers[reference.container].content[reference.index].a = *target;
  }

  void add_anchors() {
    for (std::size_t id = 0; id < outlines_.size(); ++id) {
      if (outlines_[id].anchors.empty()) continue;
      std::vector<Instruction> content;
      for (std::size_t index = 0; const Instruction& item : tree_.containers[id].content) {
        if (const auto anchor = outlines_[id].anchors.find(index++); anchor != outlines_[id].anchors.end())
          content.push_back({.op = Op::child, .a = anchor->second, .width = 0});
        content.push_back(item);
      }
      tree_.containers[id].content = std::move(content);
    }
  }

  Location file_;
  ink::Tree tree_;
  std::vector<Outline> outlines_;  // as the tree's containers
  std::vector<Reference> references_;
};

}  // namespace

ink::Tree parse_compiled_ink(std::string_view text, const std::string& file_name) try {
  using Json = CompiledReader::Json;
  text = trim(text.substr(std::min(text.find('{'), text.size())));
  if (text.ends_with(';')) text.remove_suffix(1);
  // Copying a value recurses, and the parser copies as an object grows.
  const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (static_cast<std::size_t>(depth) > 2 * ink::max_container_depth)
      throw Error("its containers are nested too deeply");
    return true;
  };
  return within({file_name}, "",
                [&] { return CompiledReader(file_name).read(Json::parse(text, refuse_depth)); });
} catch (const nlohmann::json::exception& error) {
  throw Error(Location{file_name}, "it is not compiled ink: {:.300}", error.what());
}

}  // namespace oddsmith::io
