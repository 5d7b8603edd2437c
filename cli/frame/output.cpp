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

Format format_for(const OutputOptions& options, const fs::path& file, Pictures pictures) {
  std::vector<std::string_view> names = input::split(options.formats, '|');
  if (pictures == Pictures::refused)
    std::erase_if(names, [](std::string_view name) { return name == "svg" || name == "html"; });
  // No command writes these, and text in such a file would only mislead.
  constexpr std::array kBinary{"png", "jpg", "jpeg", "gif",  "pdf", "parquet", "feather", "arrow",
                               "npy", "npz", "xls",  "xlsx", "ods", "gz",      "zst",     "zip"};
  const std::string extension = extension_of(file);
  const bool tells = report::format_named(extension) || std::ranges::count(kBinary, extension) > 0;
  const std::string name = options.format.empty() && tells ? extension : options.format;
  const auto format = report::format_named(name.empty() ? options.default_format() : name);
  if (format && std::ranges::count(names, report::format_name(*format)) > 0) return *format;
  throw InputError(fmt::format("this command has no format '{}' here (choose from {})", name,
                               fmt::join(names, ", ")));
}

void mention_unknown_extension(const OutputOptions& options, const fs::path& file) {
  const std::string extension = extension_of(file);
  if (!options.format.empty() || extension.empty() || report::format_named(extension)) return;
  remark(fmt::format("'.{}' names no format, so '{}' gets {}; --format chooses one", extension,
                     file.string(), options.default_format()));
}

Output::Output(const OutputOptions& options, io::CommandFiles& files, Pictures pictures) {
  for (const fs::path& path : options.paths) {
    const Format format = format_for(options, path, pictures);
    destinations_.push_back({&files.open_output("--out", path), {format}});
    mention_unknown_extension(options, path);
  }
  if (!options.paths.empty()) return;

  io::OutputFile& usual =
      options.job_output != nullptr ? *options.job_output : files.standard_output();
  const Format format = format_for(options, usual.path(), pictures);
  // mpirun gives its ranks a terminal even when its own output goes to a file.
  const bool terminal =
      usual.path().empty() && isatty(STDOUT_FILENO) != 0 && !jobs::MpiWorld::launched();
  destinations_.push_back(
      {&usual, {format, terminal && format == Format::text && colour_allowed()}, terminal});
  for (io::OutputFile* const copy : options.job_copies)
    destinations_.push_back(
        {copy, {report::format_named(copy->path().filename().native()).value_or(format)}});
}

bool Output::is_prose() const { return std::ranges::any_of(destinations_, &Destination::is_prose); }

void Output::write(const report::Sheet& sheet) const {
  write([&](report::Style style) {
    return write_sheet(sheet, style.format) + (style.format == Format::json ? "\n" : "");
  });
}

bool wants_main_line(const Game& game, const AnswerOptions& answer, const Output& output) {
  return answer.main_line || (output.is_prose() && game.traits().main_line);
}

void remark(std::string_view sentence) {
  std::fputs(fmt::format("firstmove: {}\n", report::printable(sentence)).c_str(), stderr);
}

}  // namespace firstmove::cli
