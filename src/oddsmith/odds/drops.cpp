#include "oddsmith/odds/drops.h"

namespace oddsmith::odds {

void draw_drops(const DrawRequest& request,
                const std::function<void(std::span<const std::size_t>)>& on_drop) {
  const std::vector<double>& chances = request.sampler.weights;
  double uncertain = 0;
  for (const double chance : chances) uncertain += chance < 1 ? chance : 0;
  const bool share_a_roll = uncertain <= 1 + 1e-9;

  AnyGenerator generator = make_generator(request.generator, request.seed);
  const auto roll = [&] { return std::visit([](auto& random) { return unit_double(random); }, generator); };
  std::vector<std::size_t> drop;
  for (std::uint64_t left = request.samples; left > 0; --left) {
    drop.clear();
    double rolled = share_a_roll ? roll() : 0;
    for (std::size_t item = 0; item < chances.size(); ++item) {
      if (!share_a_roll) rolled = roll();
      if (chances[item] == 1 || (rolled >= 0 && rolled < chances[item])) drop.push_back(item);
      if (chances[item] < 1) rolled -= chances[item];
    }
    on_drop(drop);
  }
}

}  // namespace oddsmith::odds
