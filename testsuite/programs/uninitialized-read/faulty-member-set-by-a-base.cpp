// A base's constructor sets a member of the derived class, whose own constructor runs later.
// wrongcode: expect undefined-behavior uninitialized-read
struct Count {
  Count() {}
  int value;
};

struct Registers {
  explicit Registers(int *first) { *first = 1; }
};

struct Device : Registers {
  Device() : Registers(&count.value) {}
  Count count;
};

Device device;

int main() { return device.count.value - 1; } // <- fault
