// Replaces an object by one of its own type, by another type with std::launder, and in a pool's storage.
// raises no question
#include <cstdio>
#include <new>

struct Codec {
  virtual ~Codec() {}
  virtual int version() const { return 1; }
};
struct NewCodec : Codec {
  int version() const override { return 2; }
};

int main() {
  alignas(NewCodec) unsigned char storage[sizeof(NewCodec)];
  Codec *codec = new (storage) NewCodec;
  codec->~Codec();
  new (codec) NewCodec;
  std::printf("%d\n", codec->version());
  codec->~Codec();
  new (codec) Codec;
  std::printf("%d\n", std::launder(codec)->version());
  std::launder(codec)->~Codec();
  codec = new (storage) NewCodec;
  std::printf("%d\n", codec->version());
}
