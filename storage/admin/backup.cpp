#include "storage/admin/backup.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <vector>

#include "solver/core/error.h"
#include "storage/facts/disk_store.h"
#include "storage/facts/stored_guides.h"
#include "storage/files/layer_file.h"
#include "storage/runs/disputes.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

/// A backup is made under its name with this and a process number after it.
constexpr std::string_view kDraft = ".unfinished-";

void remove_abandoned_drafts(const fs::path& target) {
  const std::string start = target.filename().string().append(kDraft);
  std::vector<fs::path> drafts;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(fs::absolute(target).parent_path(), none)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(start) && name.size() > start.size() && !entry.is_symlink() &&
        name.find_first_not_of("0123456789", start.size()) == std::string::npos)
      drafts.push_back(entry.path());
  }
  for (const fs::path& draft : drafts) {
    try {
      // The lock is refused while that backup goes on, and for a folder that is not a store.
      {
        const WriterLock lock(draft);
      }
      fs::remove_all(draft);
    } catch (const std::runtime_error&) {
      continue;
    }
  }
}

void copy_store(const KeyValueStore& source, const fs::path& folder, StopToken stop) {
  KeyValueStore copy(folder, Access::write);
  source.scan("", [&](std::string_view key, std::string_view value) {
    copy.put(std::string(key), std::string(value));
    copy.commit_if_large();
    return !stop.requested();
  });
  if (stop.requested()) return;
  copy.commit();
  copy.flush();
  copy_guides(source.folder(), folder);
  for (const fs::path& file : dispute_files(source.folder())) {
    fs::create_directory(folder / file.parent_path().filename());
    fs::copy_file(file, folder / file.parent_path().filename() / file.filename());
  }
  for (const TableEntry& table : list_tables(source, "")) {
    TableEntry twin = table;
    twin.store = folder;
    if (table.whole) copy_layers(table, twin, stop);
  }
}

}  // namespace

void copy_layers(const TableEntry& from, const TableEntry& to, StopToken stop) {
  fs::create_directories(to.folder());
  for (int layer = 0; layer == 0 || fs::exists(LayerName{from, layer}.path()); ++layer) {
    if (stop.requested()) return;
    LayerFile({from, layer}).check();
    const fs::path copy = LayerName{to, layer}.path();
    fs::copy_file(LayerName{from, layer}.path(), copy, fs::copy_options::overwrite_existing);
    io::Descriptor(copy, O_RDONLY).sync();
  }
}

bool back_up_store(const fs::path& from, const fs::path& to, StopToken stop) {
  const KeyValueStore source(from, Access::read);
  const fs::path target = to.has_filename() ? to : to.parent_path();
  remove_abandoned_drafts(target);
  if (fs::exists(target))
    throw InputError(
        fmt::format("'{}' is there already, and a backup replaces nothing", to.string()));
  const fs::path draft = fs::path(target) += fmt::format("{}{}", kDraft, getpid());
  // This throws if the name is taken by something else, which must not be removed below.
  holds_store(draft);
  std::error_code ignored;
  try {
    copy_store(source, draft, stop);
    if (!stop.requested()) {
      fs::rename(draft, target);
      return true;
    }
  } catch (...) {
    fs::remove_all(draft, ignored);
    throw;
  }
  fs::remove_all(draft, ignored);
  return false;
}

}  // namespace firstmove::storage
