#include "cli/frame/output.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>

#include "jobs/cluster/mpi_world.h"
#include "report/views/import_mark.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;
using report::Format;

std::string last_error() { return std::generic_category().message(errno); }

Format choose_format(const Options& options, Pictures pictures) {
  std::vector<Format> formats = formats_of(options.estimate ? Command::run : options.command);
  if (pictures == Pictures::refused) {
    std::erase(formats, Format::svg);
    std::erase(formats, Format::html);
  }
  std::string name = options.format;
  if (name.empty() && options.out && options.out->has_extension()) {
    const std::string extension = options.out->extension().string().substr(1);
    // These name formats that no command writes, and text in such a file would only mislead.
    constexpr std::array kPictorial{"png", "jpg", "pdf"};
    const bool pictorial = std::ranges::find(kPictorial, extension) != kPictorial.end();
    if (pictorial || report::format_named(extension)) name = extension;
  }
  if (name.empty()) return formats.front();
  const auto format = report::format_named(name);
  if (format && std::ranges::count(formats, *format) > 0) return *format;
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), report::format_name);
  throw InputError(fmt::format("this command has no format '{}' here (choose from {})", name,
                               fmt::join(names, ", ")));
}

bool colour_allowed() {
  const char* const refusal =
      std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): never set here.
  return refusal == nullptr || *refusal == '\0';
}

}  // namespace

std::vector<Format> formats_of(Command command) {
  using enum Format;
  switch (command) {
    case Command::solve:
    case Command::table:
    case Command::retro:
    case Command::query: return {text, json, csv, md, svg, html};
    case Command::joseki: return {text, json, csv, md, html, sgf, dot};
    case Command::annotate: return {text, json, csv, md, sgf};
    case Command::explain: return {text, json, csv, md, svg};
    case Command::verify: return {text, json};
    case Command::db_export: return {csv, json};
    default: return {text, json, csv, md};
  }
}

void check_writable(std::string_view option, const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error) || !path.has_filename()) {
    throw InputError(fmt::format("{} '{}' names a folder, not a file", option, path.string()));
  }
  const fs::path target = fs::exists(path, error) ? path : fs::absolute(path).parent_path() / "";
  if (access(target.c_str(), W_OK) != 0) {
    throw InputError(fmt::format("cannot write to '{}': {}", path.string(), last_error()));
  }
}

Output::Output(const Options& options, Pictures pictures)
    : path_(options.out), trusting_(options.trust_imports) {
  style_.format = choose_format(options, pictures);
  if (path_) {
    std::error_code error;
    if (options.batch && fs::equivalent(*path_, *options.batch, error)) {
      throw InputError(fmt::format("--out '{}' would overwrite the input", path_->string()));
    }
    check_writable("--out", *path_);
    return;
  }
  file_ = STDOUT_FILENO;
  // mpirun gives its ranks a terminal even when its own output goes to a file.
  terminal_ = isatty(file_) != 0 && !jobs::MpiWorld::launched();
  style_.colour = terminal_ && style_.format == Format::text && colour_allowed();
}

Output::~Output() {
  if (path_ && file_ >= 0) close(file_);
}

void Output::write(std::string_view text) {
  std::string marked;
  if (trusting_ && !text.empty()) {
    marked = report::marked_as_imported(text, style_.format, std::exchange(first_, false));
    text = marked;
  }
  const auto fail = [&] {
    throw SystemError(fmt::format("cannot write to {}: {}",
                                  path_ ? "'" + path_->string() + "'" : "standard output",
                                  last_error()));
  };
  if (path_ && file_ < 0) {
    file_ = open(path_->c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file_ < 0) fail();
  }
  while (!text.empty()) {
    const ssize_t written = ::write(file_, text.data(), text.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Output::write(const report::Sheet& sheet) {
  write(write_sheet(sheet, style_.format) + (style_.format == Format::json ? "\n" : ""));
}

bool wants_main_line(const Game& game, const Options& options, const Output& output) {
  return options.main_line || (output.is_prose() && game.traits().main_line);
}

void remark(std::string_view sentence) {
  std::fputs(fmt::format("firstmove: {}\n", sentence).c_str(), stderr);
}

}  // namespace firstmove::cli
