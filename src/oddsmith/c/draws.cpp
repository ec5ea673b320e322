// Draws through the handles. A call finds the types of the sampler and the generator once, and then loops.
#include <cmath>
#include <type_traits>

#include "oddsmith/c/handles.h"

namespace oddsmith::c {
namespace {

template <class Sampler, class Generator>
auto draw_one(Sampler& sampler, Generator& generator) {
  if constexpr (std::is_same_v<Sampler, sampling::R2Points>) {
    return sampler.next();
  } else if constexpr (std::is_integral_v<decltype(sampler.draw(generator))>) {
    return static_cast<std::int64_t>(sampler.draw(generator));
  } else {
    return sampler.draw(generator);
  }
}

template <class Draw>
constexpr const char* how_to_draw() {
  if (std::is_same_v<Draw, sampling::Point>) return "the sampler draws points: call oddsmith_draw_points";
  if (std::is_same_v<Draw, double>) return "the sampler draws real numbers: call oddsmith_draw_reals";
  return "the sampler draws whole numbers: call oddsmith_draw or oddsmith_draw_integers";
}

template <class Number>
void store(Number draw, Number* numbers, std::size_t place) {
  numbers[place] = draw;
}

void store(sampling::Point point, double* xy, std::size_t place) {
  xy[2 * place] = point.x;
  xy[2 * place + 1] = point.y;
}

template <class Wanted, class Number>
int draw_many(OddsmithSampler* sampler, OddsmithGenerator* generator, Number* numbers, std::size_t count) {
  const auto loop = [&](auto& from, auto& random) {
    using Draw = decltype(draw_one(from, random));
    if constexpr (std::is_same_v<Draw, Wanted>) {
      for (std::size_t place = 0; place < count; ++place) store(draw_one(from, random), numbers, place);
    } else {
      throw std::invalid_argument(how_to_draw<Draw>());
    }
  };
  return status_of([&] {
    present(numbers, "the array for the draws", count);
    std::visit(loop, present(sampler, "the sampler")->held, present(generator, "the generator")->held);
  });
}

template <class Use>
auto with_generator(OddsmithGenerator* generator, Use use) {
  return std::visit(use, present(generator, "the generator")->held);
}

}  // namespace
}  // namespace oddsmith::c

using namespace oddsmith;
using namespace oddsmith::c;
using namespace oddsmith::sampling;

int64_t oddsmith_uniform_between(OddsmithGenerator* generator, int64_t low, int64_t high) {
  return guarded<int64_t>(ODDSMITH_NO_DRAW, [&] {
    if (low == ODDSMITH_NO_DRAW) throw std::invalid_argument("the low end is ODDSMITH_NO_DRAW");
    if (low > high) {
      throw std::invalid_argument("the low end " + std::to_string(low) + " is above " + std::to_string(high));
    }
    return with_generator(generator, [&](auto& random) { return uniform_between(random, low, high); });
  });
}

double oddsmith_unit_double(OddsmithGenerator* generator) {
  return guarded(std::nan(""),
                 [&] { return with_generator(generator, [](auto& random) { return unit_double(random); }); });
}

int64_t oddsmith_draw(OddsmithSampler* sampler, OddsmithGenerator* generator) {
  int64_t draw = ODDSMITH_NO_DRAW;
  draw_many<int64_t>(sampler, generator, &draw, 1);
  return draw;
}

int oddsmith_draw_integers(OddsmithSampler* sampler, OddsmithGenerator* generator, int64_t* draws,
                           size_t count) {
  return draw_many<int64_t>(sampler, generator, draws, count);
}

int oddsmith_draw_reals(OddsmithSampler* sampler, OddsmithGenerator* generator, double* draws, size_t count) {
  return draw_many<double>(sampler, generator, draws, count);
}

int oddsmith_draw_points(OddsmithSampler* sampler, OddsmithGenerator* generator, double* xy, size_t count) {
  return draw_many<Point>(sampler, generator, xy, count);
}

int oddsmith_poisson_disk_of(OddsmithGenerator* generator, double width, double height, double* xy,
                             size_t count) {
  return status_of([&] {
    present(xy, "the array for the draws", count);
    const std::vector<Point> points = value_of(with_generator(
        generator, [&](auto& random) { return poisson_disk_of(random, count, {width, height}); }));
    for (size_t place = 0; place < count; ++place) store(points[place], xy, place);
  });
}
