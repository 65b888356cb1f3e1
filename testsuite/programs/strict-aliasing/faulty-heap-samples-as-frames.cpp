// Mutes a stereo frame in a vector of 16-bit samples, with one 32-bit store in a lambda.
// wrongcode: expect undefined-behavior strict-aliasing
// diverges with: --cc clang-19 --flags=-O2
#include <cstdint>
#include <cstdio>
#include <vector>

volatile int muted_frame = 0;

__attribute__((noinline)) int click_then_mute(std::int16_t *samples, int frame) {
  auto mute = [samples](int index) {
    reinterpret_cast<std::uint32_t *>(samples)[index] = 0; // <- fault
  };
  samples[1] = 3000;
  mute(frame);
  return samples[1];
}

int main() {
  std::vector<std::int16_t> samples(8, 100);
  std::printf("right channel: %d\n", click_then_mute(samples.data(), muted_frame));
}
