// Marks the output of a run that has trusted imported facts, whatever the command.
#pragma once

#include <string>
#include <string_view>

#include "report/formats/format.h"

namespace firstmove::report {

/// `text` is whole lines, and in the formats that are not line by line a whole document. `first` is
/// whether it begins the output.
std::string marked_as_imported(std::string_view text, Format format, bool first);

}  // namespace firstmove::report
