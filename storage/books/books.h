// The books that are in use, and where those that come with the program lie.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove::io {
class CommandFiles;
}

namespace firstmove::storage {

class Book;

/// A copy is cheap, and threads may share it.
class Books {
 public:
  /// Throws InputError if the file is no whole book, or if `game` is named and it is of another.
  void add(const std::filesystem::path& file, std::string_view game = {},
           io::CommandFiles* files = nullptr);
  /// Adds every book in a folder, or the one of `game`. A damaged book is left out, and `notify`
  /// gets a sentence that names it.
  void add_folder(const std::filesystem::path& folder, std::string_view game,
                  const std::function<void(const std::string&)>& notify);

  /// Those of one game, by its name.
  [[nodiscard]] Books of(std::string_view game) const;
  [[nodiscard]] bool empty() const { return books_.empty(); }
  [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }

  /// Of a folded position. All the books must be of its game. Throws Contradiction if they
  /// disagree.
  [[nodiscard]] std::optional<Fact> find(const Position& position) const;

 private:
  std::vector<std::shared_ptr<const Book>> books_;
  std::vector<std::filesystem::path> paths_;
};

/// The stem of a game's files: "connect4-7x6".
std::string file_stem_of(std::string_view game);

/// The books that come with the running program: beside it in a build folder, or else where
/// `cmake --install` puts them.
std::filesystem::path shipped_books_folder();

}  // namespace firstmove::storage
