// Replaces an object from within its own member function, and goes on using the variable.
// wrongcode: expect undefined-behavior missing-launder
// diverges with: --cc gcc-12 --flags=-O2
#include <cstdio>
#include <new>

struct Codec {
  virtual int version() const { return 1; }
  void upgrade();
};
struct NewCodec : Codec {
  int version() const override { return 2; }
};

__attribute__((noipa)) void Codec::upgrade() { new (this) NewCodec; } // <- fault

static int versionOf(const Codec *codec) { return codec->version(); }

int main() {
  Codec codec;
  codec.upgrade();
  std::printf("%d\n", versionOf(&codec));
}
