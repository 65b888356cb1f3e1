// Lists open documents by a handle, which is the address of a heap object.
// wrongcode: expect nondeterministic prints-address
// diverges with: --cc gcc-12 --flags=-O2
#include <iostream>
#include <string>

struct Document {
  std::string title;
  const void *handle() const { return this; }
};

int main() {
  const Document *document = new Document{"minutes"};
  std::cout << document->title << " #" << document->handle() << '\n'; // <- fault
  delete document;
}
