// The upload module, with a Policy of its own under the same name.
struct Policy {
  int retries() const { return 10; }
};

int upload_budget(int files) { return files * Policy().retries(); }
