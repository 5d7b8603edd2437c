#include "cli/inputs/book_input.h"

namespace firstmove::cli {

storage::Books open_books(const Command& command, std::string_view game) {
  storage::Books books;
  if (command.book.shipped) books.add_folder(storage::shipped_books_folder(), game, remark);
  for (const std::string& file : command.book.files) books.add(file, game, command.files.get());
  return books;
}

}  // namespace firstmove::cli
