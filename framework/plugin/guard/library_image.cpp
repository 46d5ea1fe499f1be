// Reading and editing a plugin's ELF file.
#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "model/error.hpp"
#include "os/files.hpp"
#include "plugin/guard/library_copy.hpp"
#include "plugin/library.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// Refuses two plugins that need different libraries of one name. The loader would give both the
/// first of them.
void claim_helper(const std::string& plugin, const std::string& helper,
                  const std::string& search_path) {
  static std::map<std::string, std::pair<std::string, fs::path>> claims;
  std::istringstream folders(search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path file = fs::path(folder) / helper;
    if (std::error_code absent; !exists(file, absent)) continue;
    const bool the_hosts =
        !claims.contains(helper) && dlopen(helper.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr;
    if (the_hosts) return;
    const auto& [owner, first] = claims.try_emplace(helper, plugin, file).first->second;
    if (first == file || read_file(first) == read_file(file)) return;
    throw SpecError(
        fmt::format("{}: it needs {}, but {} needs another library of that name, {}. Rename one, "
                    "or link it statically",
                    plugin, file.string(), owner, first.string()));
  }
}

class Editor {
 public:
  explicit Editor(LibraryImage& image)
      : image_(image),
        header_(table<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr))[0]),
        sections_(table<Elf64_Shdr>(header_.e_shoff, header_.e_shnum * sizeof(Elf64_Shdr))) {}

  void edit() {
    if (sections_.empty()) throw damaged();
    read_segments();
    for (const Elf64_Shdr& section : sections_) {
      if (section.sh_type == SHT_DYNSYM) keep_symbols_private(section);
      if (section.sh_type == SHT_RELA && section.sh_link != 0) list_imports(section);
      if (section.sh_type == SHT_DYNAMIC) read_dynamic(section);
    }
  }

 private:
  [[nodiscard]] SpecError damaged() const {
    return SpecError(image_.name +
                     ": the library is damaged or has no section table; build it again");
  }

  template <class T>
  std::span<T> table(std::uint64_t offset, std::uint64_t bytes) {
    const std::size_t size = image_.bytes.size();
    if (offset > size || bytes > size - offset || offset % alignof(T) != 0) throw damaged();
    return {reinterpret_cast<T*>(image_.bytes.data() + offset), bytes / sizeof(T)};
  }
  template <class T>
  std::span<T> table(const Elf64_Shdr& section) {
    return table<T>(section.sh_offset, section.sh_size);
  }

  const Elf64_Shdr& linked(const Elf64_Shdr& section) {
    if (section.sh_link >= sections_.size()) throw damaged();
    return sections_[section.sh_link];
  }
  std::string text(const Elf64_Shdr& user, std::uint64_t offset) {
    return table<char>(linked(user).sh_offset + offset, 1).data();
  }

  void read_segments() {
    const auto segments = table<Elf64_Phdr>(header_.e_phoff, header_.e_phnum * sizeof(Elf64_Phdr));
    std::uint64_t constants_end = 0;
    for (Elf64_Phdr& segment : segments) {
      if (segment.p_type == PT_TLS) image_.thread_local_bytes = segment.p_memsz;
      if (segment.p_type != PT_GNU_RELRO) continue;
      // The table of imports lies here, and must stay writable.
      segment.p_type = PT_NULL;
      constants_end = segment.p_vaddr + segment.p_memsz;
    }
    for (const Elf64_Phdr& segment : segments) {
      const std::uint64_t start = std::max(segment.p_vaddr, constants_end);
      const std::uint64_t end = segment.p_vaddr + segment.p_memsz;
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0 && start < end) {
        image_.variables.emplace_back(start, end - start);
      }
    }
  }

  /// GCC marks a class's static members as unique, which makes all libraries share the first of
  /// that name. And a global function named like one of the C library's would lose to it.
  void keep_symbols_private(const Elf64_Shdr& section) {
    for (Elf64_Sym& symbol : table<Elf64_Sym>(section)) {
      if (symbol.st_shndx == SHN_UNDEF) continue;
      if (ELF64_ST_BIND(symbol.st_info) == STB_GNU_UNIQUE) {
        symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
      }
      if (!text(section, symbol.st_name).starts_with('_')) symbol.st_other = STV_PROTECTED;
    }
  }

  void list_imports(const Elf64_Shdr& section) {
    const auto symbols = table<Elf64_Sym>(linked(section));
    for (const Elf64_Rela& relocation : table<Elf64_Rela>(section)) {
      const std::size_t index = ELF64_R_SYM(relocation.r_info);
      if (index == 0 || index >= symbols.size() || symbols[index].st_shndx != SHN_UNDEF) continue;
      image_.imports.emplace_back(relocation.r_offset,
                                  text(linked(section), symbols[index].st_name));
    }
  }

  void read_dynamic(const Elf64_Shdr& section) {
    std::string search_path;
    std::vector<std::string> helpers;
    for (Elf64_Dyn& entry : table<Elf64_Dyn>(section)) {
      std::uint64_t& value = entry.d_un.d_val;
      if (entry.d_tag == DT_INIT_ARRAY) image_.initialisers.first = value;
      if (entry.d_tag == DT_INIT_ARRAYSZ) image_.initialisers.second = std::exchange(value, 0);
      if (entry.d_tag == DT_NEEDED) helpers.push_back(text(section, value));
      if (entry.d_tag == DT_RUNPATH || entry.d_tag == DT_RPATH) search_path = text(section, value);
    }
    for (const std::string& helper : helpers) claim_helper(image_.name, helper, search_path);
  }

  LibraryImage& image_;
  const Elf64_Ehdr& header_;
  std::span<Elf64_Shdr> sections_;
};

}  // namespace

LibraryImage::LibraryImage(const fs::path& file, std::string original) : name(std::move(original)) {
  check_library_file(file, name);
  bytes = read_file(file);
  names_random_device = bytes.find("/dev/urandom") != std::string::npos ||
                        bytes.find("/dev/random") != std::string::npos;
  Editor(*this).edit();
}

}  // namespace tourney::host
