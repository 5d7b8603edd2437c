#include "storage/facts/stored_guides.h"

#include <algorithm>

#include "io/input_file.h"

namespace firstmove::storage {

namespace fs = std::filesystem;

fs::path guides_folder(const fs::path& store) { return store / "guides"; }

fs::path guide_file(const fs::path& store, std::string game) {
  std::ranges::replace(game, ':', '-');
  return guides_folder(store) / (game + ".guide");
}

void copy_guides(const fs::path& from, const fs::path& to) {
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(guides_folder(from), none)) {
    const fs::path copy = guides_folder(to) / entry.path().filename();
    if (copy.extension() != ".guide" || !entry.is_regular_file(none) || fs::exists(copy)) continue;
    fs::create_directory(guides_folder(to));
    io::OutputFile output(copy);
    for (io::InputFile input(entry.path(), nullptr); !input.ended();) output.write(input.read());
    output.commit();
  }
}

}  // namespace firstmove::storage
