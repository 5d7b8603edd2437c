// Opens the books that a command is to use.
#pragma once

#include <string_view>

#include "cli/frame/command.h"
#include "storage/books/books.h"

namespace firstmove::cli {

/// Those of the game with this name, or of all games if the name is empty. A damaged book that
/// comes with the program is named and left out. Any fault in the user's own throws InputError.
storage::Books open_books(const Command& command, std::string_view game = {});

}  // namespace firstmove::cli
