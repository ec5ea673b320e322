#include "oddsmith/io/sweepweave/import.h"

#include "oddsmith/io/files.h"
#include "oddsmith/io/world_file.h"
#include "tools/cli/command.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Import : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("PROJECT", "FILE", path_, "A SweepWeave project (.json), or - for standard input").required();
    add_nudge_flag(flags, nudge_);
  }

  Exit run() override {
    const std::string name = io::input_name(path_);
    const auto [world, repairs] =
        io::sweepweave::import_project(io::read_file(path_, io::max_world_bytes), name, nudge_);
    io::parse_imported_world(world, name);  // Write no world that is past a limit.
    tell_repairs(repairs, repairs.size());
    print(world);
    return Exit::done;
  }

 private:
  std::string path_;
  io::sweepweave::Nudge nudge_ = io::sweepweave::Nudge::official;
};

const Registration<Import> import_command("import", "Write a SweepWeave project as a storyworld file");

}  // namespace
}  // namespace oddsmith::cli
