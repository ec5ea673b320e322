#include "oddsmith/ink/compile/compile.h"

#include <fmt/ranges.h>

#include "oddsmith/ink/compile/generator.h"
#include "oddsmith/ink/compile/parser.h"
#include "oddsmith/ink/limits.h"

namespace oddsmith::ink::compile {
namespace {

// Reads a file and those that it includes, as one story.
class Loader {
 public:
  Loader(Tree& tree, Problems& problems, const Includer& include)
      : tree_(tree), problems_(problems), include_(include) {}

  Flow load(const File& file) {
    bytes_ += file.text.size();
    if (bytes_ > max_story_bytes)
      throw Error(Location{file.name}, "the story is over the limit of {} MB", max_story_bytes >> 20);
    if (++files_ > max_files)
      throw Error(Location{file.name}, "the story is over the limit of {} files", max_files);
    const auto first_spot = static_cast<std::uint32_t>(tree_.sources.size());
    Flow story = Parser(add_lines(file), first_spot, problems_).file();

    open_.push_back(file.name);
    Nodes body;
    for (Node& node : story.body) {
      if (node.kind != Node::Kind::include) {
        body.push_back(std::move(node));
      } else if (Flow included = load_included(node); !included.body.empty() || !included.inner.empty()) {
        body.push_back({Node::Kind::weave, node.spot, "", std::move(included.body)});
        body.push_back({Node::Kind::text, node.spot, "\n"});
        std::ranges::move(included.inner, std::back_inserter(story.inner));
      }
    }
    open_.pop_back();
    story.body = std::move(body);
    return story;
  }

 private:
  // Returns the text, with "\n" for every kind of line break.
  std::string add_lines(const File& file) {
    std::string text;
    std::string_view rest = file.text;
    for (std::uint64_t line = 1;; ++line) {
      const Location location = {file.name, line};
      const std::string_view words = rest.substr(0, rest.find_first_of("\r\n"));
      if (tree_.sources.size() == max_lines)
        throw Error(location, "the story is over the limit of {} lines", max_lines);
      if (words.size() > max_string_bytes)
        throw Error(location, "the line is over the limit of {} bytes", max_string_bytes);
      if (words.find('\0') != words.npos)
        throw Error(location, "it is not UTF-8 text; if it is a story, save it as that");
      tree_.sources.push_back({location, "", std::string(words)});
      text += words;
      rest.remove_prefix(words.size());
      if (rest.empty()) return text;
      text += '\n';
      rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    }
  }

  Flow load_included(const Node& node) {
    File file;
    try {
      file = include_(node.text);
    } catch (const std::runtime_error& failure) {
      problems_.add(node.spot, fmt::format("cannot include '{}': {}", node.text, failure.what()));
      return {};
    }
    if (const auto first = std::ranges::find(open_, file.name); first != open_.end()) {
      problems_.add(node.spot, fmt::format("the includes go round in a circle: {} → {}",
                                           fmt::join(first, open_.end(), " → "), file.name));
    } else if (open_.size() == max_nesting) {
      problems_.add(node.spot,
                    fmt::format("it is over the limit of {} includes within one another", max_nesting));
    } else {
      return load(file);
    }
    return {};
  }

  Tree& tree_;
  Problems& problems_;
  const Includer& include_;
  std::vector<std::string> open_;
  std::size_t bytes_ = 0, files_ = 0;
};

}  // namespace

Tree compile(const File& main, const Includer& include) try {
  Tree tree;
  Problems problems(tree);
  Flow story = Loader(tree, problems, include).load(main);
  // The top of a story needs no ending of its own.
  story.body.push_back({.kind = Node::Kind::gather, .value = Value::of(1), .flags = flag::is_implied});
  story.body.push_back({Node::Kind::divert, 0, "DONE"});
  const Symbols symbols = declare(story, tree, problems);
  Generator(tree, symbols, problems).story();
  problems.throw_if_any();
  return tree;
} catch (const Fault& too_long) {
  throw Error(Location{main.name}, too_long.what());
}

void add_measure(Tree& tree, const std::string& expression) try {
  const auto spot = static_cast<std::uint32_t>(tree.sources.size());
  tree.sources.push_back({{"--measure"}, "", expression});
  Problems problems(tree);
  std::string one_line = expression.substr(0, max_string_bytes);
  std::ranges::replace(one_line, '\n', ' ');
  const Node parsed = Parser(one_line, spot, problems).lone_expression();
  Flow story;
  const Symbols symbols = recall(story, tree);
  tree.measures.push_back(Generator(tree, symbols, problems).measure(parsed));
  problems.throw_if_any();
} catch (Error& error) {
  error.add_context({}, fmt::format("'{:.80}'", expression));
  throw;
}

}  // namespace oddsmith::ink::compile
