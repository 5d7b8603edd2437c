#include "report/summaries/book_report.h"

#include <fmt/core.h>

#include "report/formats/document.h"
#include "report/formats/phrases.h"
#include "report/formats/sheet.h"

namespace firstmove::report {

std::string write_book_report(const Game& game, const WrittenBook& written, Format format) {
  if (format == Format::json || format == Format::csv) {
    return write_record({{"game", "moves", "file", "status", "entries", "bytes", "costly_nodes",
                          "nodes", "seconds"},
                         {{game.name(), written.root.moves, written.file,
                           written.complete ? "complete" : "unfinished", written.entries,
                           written.bytes, written.costly_nodes, written.nodes, written.seconds}}},
                        format);
  }
  Sheet plies{{"ply", "examined", "costly"}};
  for (const auto& [examined, costly] : written.plies)
    plies.rows.push_back({std::uint64_t{plies.rows.size()}, examined, costly});
  Document document({format});
  document.line(fmt::format("{}: the {}book '{}' has {} in {}.", heading(game, written.root),
                            written.complete ? "" : "unfinished ", written.file,
                            counted(written.entries, "position"),
                            size_text(static_cast<double>(written.bytes))));
  document.paragraph(fmt::format("A costly position takes more than {}. This run took {}.",
                                 counted(written.costly_nodes, "node"),
                                 cost_text(written.nodes, written.seconds)));
  return document.blank_line().table(plies).take();
}

}  // namespace firstmove::report
