// A destructor reaches a pure virtual function, after the derived part has gone.
// wrongcode: expect undefined-behavior wrong-dynamic-type
struct Sink {
  virtual void flush() = 0;
  void close() { flush(); } // <- fault
  virtual ~Sink() { close(); }
};

struct File : Sink {
  void flush() override {}
};

int main() { File file; }
