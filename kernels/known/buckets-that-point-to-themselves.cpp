// Each empty bucket of a table is a circular list whose head points to itself.
// The vectorised constructor loop stores the same address in several buckets.
struct Bucket {
  Bucket *first;
  Bucket() : first(this) {}
};

struct Table {
  Bucket buckets[96];
};

__attribute__((noinline)) int in_use(const Table &table) {
  int used = 0;
  for (const Bucket &bucket : table.buckets)
    used += bucket.first != &bucket;
  return used;
}

__attribute__((noinline)) int in_use_when_new() {
  Table table;
  return in_use(table);
}

int main() { return in_use_when_new() != 0; }
