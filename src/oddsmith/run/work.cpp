#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {

WorkResult Work::complete(const parallel::Control& control) {
  play({0, extent().items}, control);
  return result(control);
}

}  // namespace oddsmith::run
