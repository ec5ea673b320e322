#include "oddsmith/batch/request.h"

#include <csignal>

#include "oddsmith/batch/job_builder.h"
#include "oddsmith/io/job/job_file.h"

namespace oddsmith::batch {

run::Options JobRequest::job_options() {
  const auto parse_time = [](const std::string& given) {
    const double seconds = parse_number(given);
    if (!(seconds > 0)) throw Error("{} is not a time above 0", given);
    return Seconds(seconds);
  };
  return {run::text("JOB", "FILE", job, "A job file, or an output folder to go on with").required(),
          run::output("--out", "DIR", out, "A new or empty folder for the job's inputs, shards and results",
                      run::Option::Writes::folder),
          run::count("--shards", shards, "How many parts to cut the job into", 1, max_shards),
          run::value("--checkpoint", "SECONDS", checkpoint, parse_time,
                     "The longest time between a shard's saves")
              .by_default(fmt::to_string(checkpoint.count()))};
}

std::string JobRequest::folder_path() const {
  if (!std::filesystem::is_directory(job)) {
    if (out.empty()) throw Error("--out is required with a job file");
    return out;
  }
  if (std::error_code absent; !out.empty() && !std::filesystem::equivalent(job, out, absent))
    throw Error("{} is a folder: give it alone, or a job file with --out", job);
  return job;
}

std::uint64_t JobRequest::choose_shard(const std::string& text, const Environment& environment) {
  const Rank rank = within({"--shard " + text}, "", [&] {
    const std::size_t slash = text.find('/');
    const std::uint64_t count = slash == text.npos ? shards : parse_count(text.substr(slash + 1));
    if (slash != text.npos && (count == 0 || (shards != 0 && shards != count)))
      throw Error("there cannot be {} shards", count);
    const std::string index = text.substr(0, slash);
    return index == "auto" ? launcher_rank(environment, count) : Rank{parse_count(index), count};
  });
  if (rank.count == 0 && !Folder::has_job(folder_path()))
    throw Error("say how many shards there are in all: --shard {}/N", text);
  if (rank.count > max_shards) throw Error("{} shards are over the limit of {}", rank.count, max_shards);
  if (rank.count != 0) check_shard_number(rank.index, rank.count);
  shards = rank.count;
  return rank.index;
}

std::unique_ptr<Folder> JobRequest::open(const run::Host& host) const {
  // A quota on the size of files then gives an error, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const std::string root = folder_path();
  std::optional<Job> given;
  if (!std::filesystem::is_directory(job)) {
    const Input file = host.open(job);
    const std::string text = file.read_all(io::max_job_bytes);
    given = job_of(text, file.name);
    given->shards = std::max<std::uint64_t>(shards, 1);
    Folder::create(root, *given, text, host);
  }
  auto folder = std::make_unique<Folder>(root, host);
  if (given) folder->check_job_is(*std::move(given));
  if (shards != 0 && shards != folder->job().shards)
    throw Error("{} is cut into {}, not {}. Keep to that, or choose a new --out", root,
                report::counted(folder->job().shards, "shard"), shards);
  return folder;
}

void JobRequest::check(const run::Host& host) const {
  const Input file = host.open(job);
  const std::string text = file.read_all(io::max_job_bytes);
  Job given = job_of(text, file.name);
  Folder::check_vacant(folder_path(), text);
  measure_runs(given, host);
}

}  // namespace oddsmith::batch
