#include "oddsmith/ink/link.h"

#include <boost/locale/encoding_utf.hpp>
#include <numeric>

#include "oddsmith/base/error.h"
#include "oddsmith/ink/limits.h"
#include "oddsmith/ink/survey.h"

namespace oddsmith::ink {
namespace {

using VariableKind = Script::Variable::Kind;

class Linker {
 public:
  explicit Linker(Tree tree) : tree_(std::move(tree)), script_{.heap = tree_.heap} {}

  Script run() {
    script_.containers.resize(tree_.containers.size());
    for (const int knot : tree_.containers[Tree::root].branches)
      knots_.emplace(tree_.containers[knot].name, knot);
    declare_variables();
    add_place(Tree::root, "(top)", {});
    lay_out_branch(Tree::root, 0);
    if (const auto found = knots_.find(Tree::declarations_name); found != knots_.end())
      script_.declarations = found->second;
    script_.measures = tree_.measures;
    script_.sources = std::move(tree_.sources);
    script_.warnings = std::move(tree_.warnings);
    for (const int target : tree_.given_targets) script_.containers[target].is_value = true;
    survey(script_);
    for (Script::Place& place : script_.places)
      place.is_function = tree_.containers[place.container].is_function.value_or(place.is_function);
    return std::move(script_);
  }

 private:
  // An expression or a string that has begun.
  struct Opening {
    Op op = Op::nop;
    Address begin = 0;
    std::vector<std::pair<Address, Address>> strings = {};  // directly in an expression
  };
  // What is carried along the instructions that run one after another.
  struct Run {
    std::uint32_t line = 0;
    bool follows_return = false;
    std::vector<Opening> open = {};
    Opening last_expression = {};
    Address last_expression_end = nowhere;

    bool is_in(Op op) const { return !open.empty() && open.back().op == op; }
  };

  [[noreturn]] void refuse(std::uint32_t spot, const std::string& cause) const {
    const threads::Source& source = tree_.sources[spot];
    throw Error(source.location, source.what.empty() ? cause : fmt::format("at {}: {}", source.what, cause));
  }

  int add_variable(const std::string& name, VariableKind kind, Value start) {
    const auto [entry, is_new] = variables_.try_emplace({kind == VariableKind::external, name},
                                                        static_cast<int>(script_.variables.size()));
    if (is_new) script_.variables.push_back({name, kind, start});
    return entry->second;
  }

  void declare_variables() {
    for (const auto& [name, value] : tree_.constants) add_variable(name, VariableKind::constant, value);
    for (const Tree::Container& container : tree_.containers) {
      for (const Instruction& item : container.content) {
        if (item.op == Op::declare_global) add_variable(tree_.names[item.a], VariableKind::global, {});
        // ink lets a list's item be passed by reference, and then changes what the name means.
        if (const auto single = item.op == Op::ref ? list_item(tree_.names[item.a]) : std::nullopt)
          add_variable(tree_.names[item.a], VariableKind::list_item, *single);
      }
    }
  }

  std::optional<Value> list_item(const std::string& name) {
    const std::vector<ItemId>& items = tree_.catalogue->named(name);
    if (items.empty() || tree_.catalogue->lists().find(name)) return std::nullopt;
    return script_.heap.single(items.back());
  }

  void add_place(int id, std::string name, std::optional<int> knot) {
    const Tree::Container& container = tree_.containers[id];
    if (script_.places.size() == max_places)
      refuse(container.spot, fmt::format("it is over the limit of {} knots and stitches", max_places));
    script_.containers[id].is_place = true;
    script_.containers[id].place = static_cast<int>(script_.places.size());
    const auto body =
        std::ranges::find_if(container.content, [](const auto& item) { return item.op != Op::declare_temp; });
    script_.places.push_back({std::move(name), id, container.spot, knot, false,
                              static_cast<int>(body - container.content.begin())});
  }

  Address here() const { return static_cast<Address>(script_.code.size()); }

  void emit(Instruction instruction, int container) {
    instruction.container = container;
    script_.code.push_back(instruction);
  }
  void emit(Op op, std::int32_t a, const Instruction& like, int container) {
    emit({op, a, like.b, like.spot}, container);
  }

  void adopt(int id, int parent, std::string name) {
    Script::Container& container = script_.containers[id];
    container.name = std::move(name);
    container.label = tree_.containers[id].label;
    container.parent = parent;
    container.place = script_.containers[parent].place;
  }

  void lay_out_branch(int id, std::size_t depth) {
    Run run = {tree_.containers[id].spot};
    lay_out(id, run, depth);
    if (std::ranges::count(run.open, Op::begin_string, &Opening::op) > 0)
      refuse(run.line, "a string never ends");
    emit({.op = Op::run_out, .spot = run.line, .follows_return = run.follows_return}, id);
    script_.containers[id].end = here();
  }

  void lay_out(int id, Run& run, std::size_t depth) {
    const Tree::Container& container = tree_.containers[id];
    if (depth > max_container_depth) {
      refuse(container.spot, fmt::format("it is over the limit of {} gathers in a row with no choice between",
                                         max_container_depth));
    }
    script_.containers[id].begin = here();
    script_.containers[id].counts_at_start = container.counts_at_start;
    emit({.op = Op::enter, .a = id, .spot = container.spot}, id);
    run.follows_return = false;
    int index = 0;
    for (const Instruction& item : container.content) {
      if (item.op == Op::child) {
        const std::string& name = tree_.containers[item.a].name;
        adopt(item.a, id, name.empty() ? std::to_string(index) : name);
        script_.containers[item.a].is_first = index == 0;
        lay_out(item.a, run, depth + 1);
      } else {
        add_instruction(item, id, run);
      }
      index += item.width;
    }
    script_.containers[id].is_empty = index == 0;
    if (!container.branches.empty()) lay_out_branches(id, depth);
    script_.containers[id].end = here();
  }

  void lay_out_branches(int id, std::size_t depth) {
    const Address skip = here();
    emit({Op::skip}, id);
    const int place = script_.containers[id].place;
    const bool is_knot = id != Tree::root && script_.containers[id].is_place && !script_.places[place].knot;
    for (const int branch : tree_.containers[id].branches) {
      const std::string& name = tree_.containers[branch].name;
      adopt(branch, id, name);
      if (id == Tree::root && tree_.is_flow(branch)) add_place(branch, name, {});
      if (is_knot && tree_.is_flow(branch)) add_place(branch, script_.places[place].name + "." + name, place);
      lay_out_branch(branch, depth + 1);
    }
    script_.code[skip].a = here();
  }

  void add_instruction(const Instruction& item, int id, Run& run) {
    if (item.op == Op::line) {
      run.line = item.spot;
      return emit(item, id);
    }
    run.follows_return = item.op == Op::call || item.op == Op::tunnel || item.op == Op::fork;
    const bool is_evaluating = run.is_in(Op::eval_start);
    switch (item.op) {
      case Op::eval_start:
      case Op::eval_end:
      case Op::begin_string:
      case Op::end_string: return add_bracket(item, id, run);
      case Op::text:
        return is_evaluating ? emit({Op::push, item.a, static_cast<int>(Type::string), item.spot}, id)
                             : emit(item, id);
      case Op::push: return emit(is_evaluating ? item.op : Op::nop, item.a, item, id);
      case Op::get: return add_access(item, Op::get_global, Op::get_temp, id);
      case Op::ref: return add_access(item, Op::ref_global, Op::ref_temp, id);
      case Op::set:
      case Op::declare_global: return add_access(item, Op::set_global, Op::set_temp, id);
      case Op::declare_temp: return emit(item.op, temp(item), item, id);
      case Op::external: return add_external(item, id);
      case Op::shuffle: return add_shuffle(item, id);
      case Op::choice: return add_choice(item, id, run);
      default: break;
    }
    if (item.is_dynamic) {
      add_access({Op::get, item.a, 0, item.spot}, Op::get_global, Op::get_temp, id);
      return emit({item.op, script_.names.add(tree_.names[item.a]), 0, item.spot, true}, id);
    }
    if (item.op != Op::jump || !copy_plain_start_text(item.a, id)) emit(item, id);
  }

  void add_bracket(const Instruction& item, int id, Run& run) {
    const bool is_string = item.op == Op::begin_string || item.op == Op::end_string;
    if (item.op == Op::eval_start || item.op == Op::begin_string) {
      if (run.is_in(Op::eval_start) != is_string)
        refuse(item.spot, "an expression or a string is out of place");
      run.open.push_back({item.op, here()});
    } else {
      if (!run.is_in(is_string ? Op::begin_string : Op::eval_start))
        refuse(item.spot, "an expression or a string ends that has not begun");
      Opening closed = std::move(run.open.back());
      run.open.pop_back();
      if (is_string) {
        run.open.back().strings.emplace_back(closed.begin, here());
      } else {
        run.last_expression = std::move(closed);
        run.last_expression_end = here() + 1;
      }
    }
    emit(is_string ? item.op : Op::nop, 0, item, id);
  }

  int temp(const Instruction& item) {
    const int number = script_.temps.add(tree_.names[item.a]);
    if (static_cast<std::size_t>(number) == max_temp_names)
      refuse(item.spot, fmt::format("it is over the limit of {} names for temps", max_temp_names));
    return number;
  }

  void add_access(const Instruction& item, Op of_global, Op of_temp, int id) {
    const std::string& name = tree_.names[item.a];
    if (const auto global = variables_.find({false, name}); global != variables_.end())
      return emit(of_global, global->second, item, id);
    const std::optional<Value> single = item.op == Op::get ? list_item(name) : std::nullopt;
    if (!single) return emit(of_temp, temp(item), item, id);
    emit({Op::push, single->bits, static_cast<int>(Type::list), item.spot}, id);
  }

  void add_external(const Instruction& item, int id) {
    const std::string& name = tree_.names[item.a];
    const auto fallback = knots_.find(name);
    const bool has_fallback = fallback != knots_.end();
    emit(item.op, add_variable(name, VariableKind::external, has_fallback ? Value() : Value::of(0)), item,
         id);
    emit(has_fallback ? Op::call : Op::nop, has_fallback ? fallback->second : 0, item, id);
  }

  void add_shuffle(const Instruction& item, int id) {
    const Instruction& count = script_.code.back();
    if (count.op != Op::push || count.value().type != Type::integer || count.a < 0 ||
        static_cast<std::size_t>(count.a) > tree_.containers[id].branches.size()) {
      refuse(item.spot, "a shuffle does not say how many elements it has");
    }
    const std::u16string path = boost::locale::conv::utf_to_utf<char16_t>(script_.path_of(id));
    script_.shuffles.push_back(
        {count.a, wrapped(std::accumulate(path.begin(), path.end(), std::int64_t{0}))});
    emit(item.op, static_cast<int>(script_.shuffles.size()) - 1, item, id);
  }

  void add_choice(const Instruction& item, int id, Run& run) {
    Script::Choice choice = {here(), here(), item.a, item.b};
    const std::size_t labels = static_cast<std::size_t>(choice.has(choice_flag::start_text)) +
                               static_cast<std::size_t>(choice.has(choice_flag::own_text));
    const bool follows_expression = run.last_expression_end == here();
    if (labels > (follows_expression ? run.last_expression.strings.size() : 0))
      refuse(item.spot, "a choice lacks the text that it says it has");
    if (follows_expression && (labels > 0 || choice.has(choice_flag::condition)))
      choice.begin = run.last_expression.begin;
    for (const auto& [begin, end] : std::span(run.last_expression.strings).first(labels)) {
      script_.code[begin].op = Op::begin_label;
      script_.code[end].op = Op::end_label;
    }
    emit(item.op, static_cast<int>(script_.choices.size()), item, id);
    script_.choices.push_back(std::move(choice));
  }

  // Most choices begin with words alone. Those are copied, in place of a divert there and back.
  bool copy_plain_start_text(int target, int id) {
    const std::vector<Instruction>& content = tree_.containers[target].content;
    if (content.empty() || !content.back().is_dynamic || tree_.names[content.back().a] != Tree::return_name)
      return false;
    const auto words = std::span(content).first(content.size() - 1);
    const auto is_words = [](const Instruction& item) {
      return item.op >= Op::text && item.op <= Op::whole_tag;
    };
    constexpr Address longest_preamble = 4;
    const auto preamble = std::span(script_.code).last(std::min(longest_preamble, here()));
    const auto way_back = std::ranges::find(preamble, Op::push, &Instruction::op);
    const auto kept = std::ranges::find(way_back, preamble.end(), Op::declare_temp, &Instruction::op);
    if (kept == preamble.end() || !std::ranges::all_of(words, is_words)) return false;
    way_back->op = kept->op = Op::nop;
    for (const Instruction& item : words) emit(item, id);
    return true;
  }

  Tree tree_;
  Script script_;
  std::map<std::string, int, std::less<>> knots_;
  std::map<std::pair<bool, std::string>, int> variables_;  // by whether it is an external, and its name
};

}  // namespace

Script link(Tree tree) { return Linker(std::move(tree)).run(); }

}  // namespace oddsmith::ink
