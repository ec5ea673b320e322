#include "oddsmith/formula/shape.h"

#include <map>

#include "oddsmith/formula/operations.h"

namespace oddsmith::formula {
namespace {

// In a form, an operand that is the next of the numbers.
constexpr std::uint32_t a_number = ~0U;
constexpr int count_shift = 8;

// The members' numbers, one after another, as values of a graph.
class Records {
 public:
  Records(Graph& graph, std::span<const Numbers> members, std::uint32_t column) : members_(members) {
    std::map<Numbers, std::uint32_t> fields;
    for (std::size_t i = 0; i < members[0].size(); ++i) {
      const auto agrees = [&](const Numbers& member) { return member[i] == members[0][i]; };
      if (std::ranges::all_of(members, agrees)) {
        field_of_.push_back(a_number);
        continue;
      }
      Numbers values;
      values.reserve(members.size());
      for (const Numbers& member : members) values.push_back(member[i]);
      field_of_.push_back(fields.try_emplace(std::move(values), fields.size()).first->second);
    }
    const auto size = static_cast<std::uint32_t>((fields.size() + 3) / 4 * 4);
    const Value address = graph.add(Op::row, size, {graph.add(Op::input, column, {})});
    for (std::uint32_t field = 0; field < size; ++field)
      fields_.push_back(
          graph.add(Op::part, field % 4, {graph.add(Op::record_four, field / 4 * 4, {address})}));
    floats.resize(members.size() * size);
    for (const auto& [values, field] : fields) {
      for (std::size_t member = 0; member < values.size(); ++member)
        floats[member * size + field] = std::bit_cast<float>(values[member]);
    }
  }

  Value next() {
    const std::size_t i = taken_++;
    return field_of_[i] == a_number ? Value::of_word(members_[0][i]) : fields_[field_of_[i]];
  }

  std::vector<float> floats;

 private:
  std::span<const Numbers> members_;
  std::vector<std::uint32_t> field_of_;  // by number
  std::vector<Value> fields_;
  std::size_t taken_ = 0;
};

}  // namespace

std::pair<Shape, Numbers> shape_of(const Graph& graph) {
  const std::vector<Node>& nodes = graph.nodes();
  Shape shape = {.tables = graph.tables()};
  Numbers numbers;
  shape.form.reserve(4 * nodes.size());
  numbers.reserve(nodes.size());
  // Each node's count of uses gives way to its place in the form.
  std::vector<std::uint32_t> places = graph.uses();
  for (std::uint32_t id = 0, count = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (places[id] == 0 || node.op == Op::constant) continue;
    places[id] = count++;
    const auto operands = node.used_operands();
    shape.form.push_back(static_cast<std::uint32_t>(node.op) | operands.size() << count_shift);
    (has_row_offset(node.op) ? numbers : shape.form).push_back(node.detail);
    for (const std::uint32_t operand : operands) {
      const bool is_number = nodes[operand].op == Op::constant;
      shape.form.push_back(is_number ? a_number : places[operand]);
      if (is_number) numbers.push_back(nodes[operand].detail);
    }
  }
  return {std::move(shape), Numbers(numbers)};
}

Program assemble(const Shape& shape, std::span<const Numbers> members, std::uint32_t column,
                 const std::shared_ptr<native::MachineCode>& code) {
  Graph graph;
  Records records(graph, members, column);
  std::vector<Value> values, operands;
  for (auto next = shape.form.begin(); next != shape.form.end();) {
    const auto op = static_cast<Op>(*next % (1U << count_shift));
    operands.resize(*next++ >> count_shift);
    const Value detail = has_row_offset(op) ? records.next() : Value::of_word(*next++);
    for (Value& operand : operands) {
      const std::uint32_t place = *next++;
      operand = place == a_number ? records.next() : values[place];
    }
    if (!detail.is_constant()) operands[0] = add_words(operands[0], detail);
    values.push_back(op == Op::table ? graph.look_up(shape.tables[detail.bits()], operands[0], {})
                                     : graph.add(op, detail.is_constant() ? detail.bits() : 0, operands));
  }
  Program program = assemble(graph, code);
  program.records = std::move(records.floats);
  return program;
}

}  // namespace oddsmith::formula
