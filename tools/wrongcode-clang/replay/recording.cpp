#include "wrongcode-clang/replay/recording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <set>

namespace wrongcode {
namespace {

constexpr char UnsetByte = '\xD7';

RecordedObject objectFrom(const llvm::json::Object &json) {
  constexpr std::array<llvm::StringRef, 12> kinds = {"global",   "constant", "static",   "vtable",
                                                     "function", "stack",    "malloc",   "new",
                                                     "new[]",    "foreign",  "argument", "result"};
  RecordedObject object{
      static_cast<RecordedObject::Kind>(llvm::find(kinds, textIn(json, "kind")) - kinds.begin()),
      textIn(json, "name"),
      textIn(json, "source"),
      numberIn(json, "shared") != 0,
      numberIn(json, "address"),
      numberIn(json, "size"),
      numberIn(json, "alignment"),
      numberIn(json, "born") != 0,
      numberIn(json, "freed") != 0,
      numberIn(json, "read") != 0};
  for (const llvm::json::Object *chunk : listIn(json, "chunks")) {
    const std::string entry = llvm::fromHex(textIn(*chunk, "entry"));
    const std::string exit = llvm::fromHex(textIn(*chunk, "exit"));
    object.chunks[numberIn(*chunk, "offset")] = {entry, exit.empty() ? entry : exit, textIn(*chunk, "marks")};
  }
  return object;
}

const std::pair<const uint64_t, RecordedObject::Chunk> *chunkAt(Address address) {
  const auto after = address.object->chunks.upper_bound(address.offset);
  if (after == address.object->chunks.begin())
    return nullptr;
  const auto &found = *std::prev(after);
  return address.offset - found.first < found.second.entry.size() ? &found : nullptr;
}

/// The stretches of foreign memory that the call used.
std::map<uint64_t, uint64_t> usedRanges(const std::map<uint64_t, const RecordedObject::Chunk *> &blocks) {
  std::map<uint64_t, uint64_t> ranges;
  for (const auto &[start, block] : blocks)
    for (uint64_t i = 0; i < block->marks.size(); ++i)
      if (block->marks[i] != '.' && !ranges.empty() && ranges.rbegin()->second == start + i)
        ++ranges.rbegin()->second;
      else if (block->marks[i] != '.')
        ranges[start + i] = start + i + 1;
  return ranges;
}

} // namespace

bool RecordedObject::isWritten() const {
  return llvm::any_of(llvm::make_second_range(chunks), [](const Chunk &chunk) {
    return chunk.entry != chunk.exit || chunk.marks.find_first_not_of(".r") != std::string::npos;
  });
}

std::optional<std::string> Address::bytes(uint64_t size, Moment moment) const {
  std::string found;
  while (found.size() < size) {
    const auto *chunk = chunkAt(*this + found.size());
    if (chunk == nullptr)
      return std::nullopt;
    found.append(moment == Moment::Entry ? chunk->second.entry : chunk->second.exit,
                 offset + found.size() - chunk->first, size - found.size());
  }
  return found;
}

bool Address::isUnset(uint64_t size, Moment moment) const {
  const auto isFilled = [&](Address start, uint64_t length) {
    const auto found = start.bytes(length, moment);
    return found && found->find_first_not_of(UnsetByte) == std::string::npos;
  };
  constexpr uint64_t telling = 4;
  if (size >= telling || !isFilled(*this, size))
    return isFilled(*this, size);
  for (uint64_t back = 0; back + size <= telling && back <= offset; ++back)
    if (isFilled({object, offset - back}, std::min(telling, object->size)))
      return true;
  return false;
}

char Address::mark() const {
  const auto *chunk = chunkAt(*this);
  return chunk != nullptr ? chunk->second.marks[offset - chunk->first] : '.';
}

std::vector<std::pair<uint64_t, uint64_t>> Address::recordedElements(uint64_t count, uint64_t size) const {
  std::vector<std::pair<uint64_t, uint64_t>> ranges;
  for (const auto &[start, chunk] : object->chunks) {
    const uint64_t end = start + chunk.entry.size();
    if (size == 0 || end <= offset || start >= offset + count * size)
      continue;
    const uint64_t first = start > offset ? (start - offset) / size : 0;
    const uint64_t last = std::min(count, (end - offset + size - 1) / size);
    if (!ranges.empty() && first <= ranges.back().second)
      ranges.back().second = last;
    else
      ranges.emplace_back(first, last);
  }
  return ranges;
}

RecordedCall::RecordedCall(const llvm::json::Object &json, NumberLayout layout)
    : function(textIn(json, "function")), rounding(textIn(json, "rounding")),
      flushesSubnormals(numberIn(json, "flushes") != 0), layout(layout) {
  std::vector<RecordedObject> blocks;
  for (const llvm::json::Object *described : listIn(json, "objects")) {
    RecordedObject read = objectFrom(*described);
    if (read.kind == RecordedObject::Foreign) {
      blocks.push_back(std::move(read));
      continue;
    }
    const RecordedObject &object = objects.emplace_back(std::move(read));
    if (object.kind == RecordedObject::Argument)
      arguments.push_back(&object);
    else if (object.kind == RecordedObject::Result)
      result = &object;
    else
      for (const Moment moment : {Moment::Entry, Moment::Exit})
        if (moment == Moment::Entry ? !object.isBorn : !object.isFreed)
          alive.at(static_cast<size_t>(moment)).emplace(object.address, &object);
  }
  addForeign(blocks);
}

/// Its bounds are not known. An object starts where a pointer leads, and has all that the call used from there up to
/// the next such place. Pointers into one stretch of used bytes share their object.
void RecordedCall::addForeign(const std::vector<RecordedObject> &blocks) {
  const uint64_t pointerSize = layout.pointerSize;
  std::map<uint64_t, const RecordedObject::Chunk *> byAddress;
  for (const RecordedObject &block : blocks)
    if (!block.chunks.empty())
      byAddress[block.address] = &block.chunks.begin()->second;
  std::set<uint64_t> starts;
  const auto addPointers = [&](uint64_t address, const RecordedObject::Chunk &chunk) {
    for (uint64_t i = -address % pointerSize; i + pointerSize <= chunk.entry.size(); i += pointerSize)
      if (chunk.marks[i] != '.')
        starts.insert(layout.valueOf(llvm::StringRef(chunk.entry).substr(i, pointerSize)));
  };
  for (const auto &[address, block] : byAddress)
    addPointers(address, *block);
  for (const RecordedObject &object : objects)
    for (const auto &[offset, chunk] : object.chunks)
      if (!object.isBorn && !byAddress.empty())
        addPointers(object.address + offset, chunk);

  constexpr uint64_t farthest = uint64_t{1} << 26;
  std::map<uint64_t, uint64_t> extents;
  for (const auto &[begin, end] : usedRanges(byAddress)) {
    auto start = starts.upper_bound(begin);
    if (start != starts.begin() && begin - *std::prev(start) < farthest &&
        pointee(*std::prev(start), Moment::Entry).object == nullptr)
      --start;
    else if (start == starts.end() || *start > end)
      continue;
    const bool continues = !extents.empty() && *start < extents.rbegin()->second;
    extents[continues ? extents.rbegin()->first : std::min(*start, begin)] = end;
  }
  for (const auto &[begin, end] : extents) {
    constexpr uint64_t cacheLine = 64;
    RecordedObject &object =
        objects.emplace_back(RecordedObject{.address = begin,
                                            .size = end - begin,
                                            .alignment = llvm::MinAlign(begin, cacheLine),
                                            .isRead = true});
    for (const auto &[address, block] : byAddress) {
      const uint64_t from = std::max(address, begin);
      if (const uint64_t to = std::min(address + block->entry.size(), end); from < to)
        object.chunks[from - begin] = {block->entry.substr(from - address, to - from),
                                       block->exit.substr(from - address, to - from),
                                       block->marks.substr(from - address, to - from)};
    }
    for (auto &objectsThen : alive)
      objectsThen.emplace(begin, &object);
  }
}

void RecordedCall::forgetUnused() {
  const uint64_t pointerSize = layout.pointerSize;
  constexpr uint64_t block = 64;
  for (RecordedObject &object : objects) {
    if (object.isBorn || object.size <= block)
      continue;
    for (auto &[offset, chunk] : std::exchange(object.chunks, {})) {
      uint64_t begin = chunk.entry.size();
      uint64_t end = 0;
      for (uint64_t at = 0; at < chunk.entry.size(); at += pointerSize) {
        const std::string word = chunk.entry.substr(at, pointerSize);
        if (chunk.marks.find_first_not_of('.', at) < at + pointerSize ||
            word != chunk.exit.substr(at, pointerSize) ||
            pointee(layout.valueOf(word), Moment::Entry).object != nullptr)
          std::tie(begin, end) = std::pair(std::min(begin, at / block * block), at + pointerSize);
        else
          for (std::string *bytes : {&chunk.entry, &chunk.exit})
            bytes->replace(at, word.size(), word.size(), '\0');
      }
      if (begin < end)
        object.chunks[offset + begin] = {chunk.entry.substr(begin, end - begin),
                                         chunk.exit.substr(begin, end - begin),
                                         chunk.marks.substr(begin, end - begin)};
    }
  }
}

Address RecordedCall::pointee(uint64_t value, Moment moment) const {
  const auto &objectsThen = alive.at(static_cast<size_t>(moment));
  const auto after = objectsThen.upper_bound(value);
  if (after == objectsThen.begin())
    return {};
  const RecordedObject &object = *std::prev(after)->second;
  return value - object.address <= object.size ? Address{&object, value - object.address} : Address();
}

llvm::APInt NumberLayout::bitsOf(llvm::StringRef bytes) const {
  llvm::APInt bits(8 * bytes.size(), 0);
  for (size_t i = 0; i < bytes.size(); ++i)
    bits.insertBits(static_cast<unsigned char>(bytes[isBigEndian ? bytes.size() - 1 - i : i]), 8 * i, 8);
  return bits;
}

std::optional<llvm::json::Object> readRequest(llvm::StringRef file) {
  const auto text = llvm::MemoryBuffer::getFile(file);
  auto json = llvm::expectedToOptional(llvm::json::parse(text ? (*text)->getBuffer() : ""));
  if (json && json->getAsObject() != nullptr)
    return std::move(*json->getAsObject());
  llvm::errs() << "error: " << file << " holds no request\n";
  return std::nullopt;
}

std::string textIn(const llvm::json::Object &json, llvm::StringRef key) {
  return json.getString(key).value_or("").str();
}

std::vector<const llvm::json::Object *> listIn(const llvm::json::Object &json, llvm::StringRef key) {
  std::vector<const llvm::json::Object *> objects;
  if (const llvm::json::Array *list = json.getArray(key))
    for (const llvm::json::Value &value : *list)
      objects.push_back(value.getAsObject());
  return objects;
}

uint64_t numberIn(const llvm::json::Object &json, llvm::StringRef key) {
  const llvm::json::Value *value = json.get(key);
  return value != nullptr ? value->getAsUINT64().value_or(0) : 0;
}

} // namespace wrongcode
