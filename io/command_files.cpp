#include "io/command_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::io {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code none;
  fs::path target = fs::absolute(path, none);
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, none); ++links)
    target = target.parent_path() / fs::read_symlink(target, none);
  const fs::path canonical = fs::weakly_canonical(target, none);
  return canonical.empty() ? target : canonical;
}

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code none;
  // A terminal or a pipe may well be read and written.
  if (fs::is_other(one, none) || fs::is_other(other, none)) return false;
  return fs::equivalent(one, other, none) || resolved(one) == resolved(other);
}

void CommandFiles::check(const Output& output, const fs::path& input) {
  const std::string name = fmt::format("{} '{}'", output.option, output.path.string());
  if (input == "-") {
    if (!same_file(output.path, "/dev/stdin")) return;
    throw InputError(name + " would overwrite the input, which is on standard input");
  }
  if (same_file(output.path, input))
    throw InputError(fmt::format("{} would overwrite the input '{}'", name, input.string()));
  const fs::path folder = resolved(input / ".") / "";
  if (std::error_code none;
      fs::is_directory(input, none) && resolved(output.path).native().starts_with(folder.native()))
    throw InputError(fmt::format("{} would write into '{}'", name, input.string()));
}

void CommandFiles::add_input(const fs::path& path) {
  for (const Output& output : outputs_) check(output, path);
  if (std::ranges::count(inputs_, path) == 0) inputs_.push_back(path);
}

void CommandFiles::add_output(const std::string& option, const fs::path& path) {
  Output output{option, path};
  for (const fs::path& input : inputs_) check(output, input);
  outputs_.push_back(std::move(output));
}

OutputFile& CommandFiles::open_output(const std::string& option, const fs::path& path) {
  add_output(option, path);
  return writers_.emplace_back(path);
}

OutputFile& CommandFiles::standard_output() {
  // With `>>`, a batch would read its own answers for ever.
  add_output("standard output", "/dev/stdout");
  return writers_.emplace_back();
}

void CommandFiles::commit_outputs() {
  for (OutputFile& writer : writers_) writer.commit();
}

void CommandFiles::note_read(const std::string& path, std::string fingerprint) {
  // A file that changed between two readings matches no file.
  const auto [entry, fresh] = read_.try_emplace(path, fingerprint);
  if (!fresh && entry->second != fingerprint) entry->second = "changed";
}

}  // namespace firstmove::io
