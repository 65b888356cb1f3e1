// A global registers itself in a vector that the same source defines later.
// wrongcode: expect undefined-behavior initialization-order
#include <cstdio>
#include <vector>

extern std::vector<int> ports;
bool registered = (ports.push_back(80), true); // <- fault
std::vector<int> ports = {22};

int main() { std::printf("%zu\n", ports.size()); }
