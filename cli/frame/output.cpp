#include "cli/frame/output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "input/text/text.h"
#include "jobs/cluster/mpi_world.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;
using report::Format;

/// In lower case, without its dot.
std::string extension_of(const fs::path& file) {
  return file.has_extension() ? input::in_lower_case(file.extension().string().substr(1)) : "";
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

Format format_for(const Options& options, const fs::path& file, Pictures pictures) {
  std::vector<Format> formats = formats_of(options.estimate ? Command::run : options.command);
  if (pictures == Pictures::refused) {
    std::erase(formats, Format::svg);
    std::erase(formats, Format::html);
  }
  // No command writes these, and text in such a file would only mislead.
  constexpr std::array kBinary{"png", "jpg", "jpeg", "gif",  "pdf", "parquet", "feather", "arrow",
                               "npy", "npz", "xls",  "xlsx", "ods", "gz",      "zst",     "zip"};
  const std::string extension = extension_of(file);
  const bool tells = report::format_named(extension) || std::ranges::count(kBinary, extension) > 0;
  const std::string name = options.format.empty() && tells ? extension : options.format;
  if (name.empty()) return formats.front();
  const auto format = report::format_named(name);
  if (format && std::ranges::count(formats, *format) > 0) return *format;
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), report::format_name);
  throw InputError(fmt::format("this command has no format '{}' here (choose from {})", name,
                               fmt::join(names, ", ")));
}

void mention_unknown_extension(const Options& options, const fs::path& file) {
  const std::string extension = extension_of(file);
  if (!options.format.empty() || extension.empty() || report::format_named(extension)) return;
  remark(fmt::format("'.{}' names no format, so '{}' gets {}; --format chooses one", extension,
                     file.string(), report::format_name(formats_of(options.command).front())));
}

Output::Output(const Options& options, Pictures pictures) {
  for (const fs::path& path : options.outs) {
    const Format format = format_for(options, path, pictures);
    destinations_.push_back({&options.files->open_output("--out", path), {format}});
    mention_unknown_extension(options, path);
  }
  if (!options.outs.empty()) return;

  io::OutputFile& usual =
      options.job_output != nullptr ? *options.job_output : options.files->standard_output();
  const Format format = format_for(options, usual.path(), pictures);
  // mpirun gives its ranks a terminal even when its own output goes to a file.
  const bool terminal =
      usual.path().empty() && isatty(STDOUT_FILENO) != 0 && !jobs::MpiWorld::launched();
  destinations_.push_back(
      {&usual, {format, terminal && format == Format::text && colour_allowed()}, terminal});
  if (options.job_copy != nullptr) destinations_.push_back({options.job_copy, {format}});
}

bool Output::is_prose() const { return std::ranges::any_of(destinations_, &Destination::is_prose); }

void Output::write(const report::Sheet& sheet) const {
  write([&](report::Style style) {
    return write_sheet(sheet, style.format) + (style.format == Format::json ? "\n" : "");
  });
}

bool wants_main_line(const Game& game, const Options& options, const Output& output) {
  return options.main_line || (output.is_prose() && game.traits().main_line);
}

void remark(std::string_view sentence) {
  std::fputs(fmt::format("firstmove: {}\n", report::printable(sentence)).c_str(), stderr);
}

}  // namespace firstmove::cli
