// The upload module; its one shared inline function has the same tokens, laid out otherwise.
namespace {
struct Policy {
  int retries() const { return 10; }
};
} // namespace

static inline int delay() { return 50; }
inline int with_first_try(int retries) {
  // The first try is no retry.
  return retries + 1;
}

int upload_budget(int files) { return files * with_first_try(Policy().retries()) * delay(); }
