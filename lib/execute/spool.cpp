#include "execute/spool.h"

#include "support/error.h"

#include <unistd.h>

namespace wrongcode {

Text::TextBody::~TextBody() {
  if (!file.empty())
    unlink(file.c_str());
}

std::string Text::read() const {
  if (!body || body->file.empty())
    return body ? body->bytes : "";
  auto bytes = tryReadFile(body->file);
  if (!bytes)
    throw Error("cannot read {}: {}", body->file.string(), systemError());
  return std::move(*bytes);
}

Text Spool::put(std::string bytes) {
  constexpr size_t longestInMemory = 2048;
  Text text;
  if (bytes.empty())
    return text;
  const Digest digest = digestOf(bytes);
  const std::scoped_lock lock(mutex);
  text.body = bodies[digest].lock();
  if (text.body)
    return text;
  auto body = std::make_shared<Text::TextBody>();
  body->digest = digest;
  if (bytes.size() <= longestInMemory) {
    body->bytes = std::move(bytes);
  } else {
    body->file = folder / fmt::format("text-{}", fileCount++);
    writeFile(body->file, bytes);
  }
  bodies[digest] = text.body = body;
  return text;
}

} // namespace wrongcode
