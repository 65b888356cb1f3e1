#include "support/confinement.h"

#include "support/error.h"
#include "support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wrongcode {
namespace {

bool setProcessFile(const char *name, const std::string &text) {
  const FileDescriptor file = openFile(fs::path("/proc/self") / name, O_WRONLY);
  return file && writeAll(file, text);
}

bool enterMountNamespace() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (unshare(CLONE_NEWNS) == 0)
    return true;
  // In a user namespace root would lose its rights over the files of others.
  return user != 0 && unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && setProcessFile("setgroups", "deny") &&
         setProcessFile("uid_map", fmt::format("{0} {0} 1", user)) &&
         setProcessFile("gid_map", fmt::format("{0} {0} 1", group));
}

bool bindOntoItself(const fs::path &folder, bool readOnly) {
  // As <linux/mount.h> has them. That header clashes with glibc's own, which only has them from 2.36.
  constexpr uint64_t isReadOnly = 1;
  constexpr unsigned recursive = 0x8000;
  const struct {
    uint64_t set, cleared, propagation, userNamespace;
  } change = {readOnly ? isReadOnly : 0, readOnly ? 0 : isReadOnly, 0, 0};
  return mount(folder.c_str(), folder.c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0 &&
         syscall(SYS_mount_setattr, AT_FDCWD, folder.c_str(), recursive, &change, sizeof change) == 0;
}

bool makeMounts(const fs::path &folder, const fs::path &writable) {
  const fs::path here = fs::current_path();
  return enterMountNamespace() && mount(nullptr, "/", nullptr, MS_SLAVE | MS_REC, nullptr) == 0 &&
         bindOntoItself(folder, true) && (!isWithin(writable, folder) || bindOntoItself(writable, false)) &&
         chdir(here.c_str()) == 0;
}

bool liesInSharedFolder(const fs::path &path) {
  const fs::path parent = path.parent_path();
  return parent != path && ((fs::status(parent).permissions() & fs::perms::sticky_bit) != fs::perms::none ||
                            liesInSharedFolder(parent));
}

} // namespace

bool mountReadOnly(const fs::path &folder, const fs::path &writable) {
  // A namespace cannot be left, and some systems grant one in which nothing is allowed. So a child tries first.
  const pid_t child = fork();
  if (child == 0)
    _exit(makeMounts(folder, writable) ? 0 : 1);
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0 && makeMounts(folder, writable);
}

bool forbidChanges(const fs::path &folder, const fs::path &writable) {
  constexpr uint64_t truncation = uint64_t{1} << 14; // newer than Debian 12's headers
  const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 2) // the first forbids every move between folders
    return false;
  constexpr uint64_t reparenting = 1U << 13; // LANDLOCK_ACCESS_FS_REFER, which older headers lack
  constexpr uint64_t creation =
      LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM;
  const bool forbidsAll = !liesInSharedFolder(folder);
  const uint64_t ofFiles = (version >= 3 ? truncation : 0) | (forbidsAll ? LANDLOCK_ACCESS_FS_WRITE_FILE : 0);
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE | reparenting |
                              ofFiles | (forbidsAll ? creation : 0);
  const FileDescriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto allow = [&](const fs::path &path, uint64_t access) {
    const FileDescriptor file = openFile(path, O_PATH | O_NOFOLLOW);
    const landlock_path_beneath_attr rule{access, file.get()};
    syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  };
  // Landlock can only allow, so all that lies beside the way to the folder is named.
  allow(writable, handled.handled_access_fs);
  std::error_code ignored;
  for (fs::path inner = folder; inner != inner.parent_path(); inner = inner.parent_path())
    for (const auto &entry : fs::directory_iterator(inner.parent_path(), ignored))
      if (entry.path() != inner && !entry.is_symlink(ignored))
        allow(entry.path(), entry.is_directory(ignored) ? handled.handled_access_fs : ofFiles);
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
}

void startConfined(const Args &arguments) {
  if (arguments.size() < 3)
    throw Error("{} is for the commands that wrongcode starts in a project", ConfineOption);
  if (!mountReadOnly(arguments[0], arguments[1]))
    forbidChanges(arguments[0], arguments[1]);
  // It looks the program up on the PATH that it is given.
  become(Args{"/usr/bin/env", "--"} + Args(arguments.begin() + 2, arguments.end()));
}

} // namespace wrongcode
