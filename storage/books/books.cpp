#include "storage/books/books.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "storage/books/book.h"

namespace firstmove::storage {

namespace fs = std::filesystem;

void Books::add(const fs::path& file, std::string_view game, io::CommandFiles* files) {
  auto book = std::make_shared<const Book>(file, files);
  if (!game.empty() && book->game() != game) {
    throw InputError(
        fmt::format("the book '{}' is of {}, not {}", file.string(), book->game(), game));
  }
  books_.push_back(std::move(book));
  paths_.push_back(fs::absolute(file));
}

void Books::add_folder(const fs::path& folder, std::string_view game,
                       const std::function<void(const std::string&)>& notify) {
  std::error_code none;
  const std::set<fs::path> files(fs::directory_iterator(folder, none), {});
  for (const fs::path& file : files) {
    if (file.extension() != ".book" || (!game.empty() && file.stem() != file_stem_of(game)))
      continue;
    try {
      add(file, game);
    } catch (const InputError& error) {
      notify(fmt::format("{}; going on without it", error.what()));
    }
  }
}

Books Books::of(std::string_view game) const {
  Books chosen;
  for (std::size_t number = 0; number < books_.size(); ++number) {
    if (books_[number]->game() != game) continue;
    chosen.books_.push_back(books_[number]);
    chosen.paths_.push_back(paths_[number]);
  }
  return chosen;
}

std::optional<Fact> Books::find(const Position& position) const {
  std::optional<Fact> known;
  for (const auto& book : books_) {
    std::optional<Fact> fact = book->find(position);
    if (known && fact) merge_into(*known, *fact);
    if (!known) known = std::move(fact);
  }
  return known;
}

std::string file_stem_of(std::string_view game) {
  std::string stem(game);
  std::ranges::replace(stem, ':', '-');
  return stem;
}

fs::path shipped_books_folder() {
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::exists(folder / "CMakeCache.txt") ? folder / "books"
                                               : folder.parent_path() / "share/firstmove/books";
}

}  // namespace firstmove::storage
