// Reads the files of --guide and --hints. Each function throws InputError.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/options/groups.h"
#include "io/command_files.h"
#include "proto/guide_file.h"

namespace firstmove::cli {

/// In all the lines together. Every search thread keeps the hints.
inline constexpr std::size_t kMostHintedMoves = 100'000;

/// The guide in a file, of whichever game.
proto::LabelledGuide read_any_guide(const std::string& path, io::CommandFiles* files);
/// Null, unless the options name a file.
GuidePtr read_given_guide(const Game& game, const GuideOptions& options, io::CommandFiles* files);

/// The distinct moves of the lines, in the order of the file.
std::vector<workers::Hint> read_hints(const Game& game, const GuideOptions& options,
                                      io::CommandFiles* files);

}  // namespace firstmove::cli
